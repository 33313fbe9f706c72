import pg from "pg";
import { afterEach, describe, expect, it, vi } from "vitest";
import { BEAT_MS } from "@/engine/beat";
import { DEFAULT_ROUTES } from "@/engine/tensor/routes";
import { triadTools } from "@/lib/tools/triad";
import { call, rounds } from "@/tests/stand-ins/model";
import { takeOver } from "@/tests/support/agents";
import { toolsOf, until } from "@/tests/support/chat";
import { callThatAsks } from "@/tests/support/chat-app";
import { finishedTurn } from "@/tests/support/finished-turns";
import { withTriadApp } from "@/tests/support/triad-app";
import { digestField } from "./digest-field";
import { triadReply } from "./schemas";

const the = withTriadApp();
const triad = async () => triadReply.parse(await the.get("/api/triad/state"));
const energies = ({ dimensions }) =>
  Object.fromEntries(dimensions.map(({ name, energy }) => [name, +energy.toFixed(2)]));
const ASKS = "approval-requested";
const RAN = "output-available";

/** Moves the process's clock to the start of a later beat, and holds it there. */
const skipBeats = (beats) =>
  vi.useFakeTimers({ toFake: ["Date"], now: (Math.floor(Date.now() / BEAT_MS) + beats) * BEAT_MS });
afterEach(() => vi.useRealTimers());

describe("the working tensors", () => {
  it("take each turn on the bandit's routes, or the usual ones, and none when they are off", async () => {
    await the.set({
      ptcaArmsOff: ["standard", "deep_solve", "heptagram_boost"],
      pcnaArmsOff: ["adjacency_8", "ring_53", "hub_only"],
    });
    await the.use("list_files", { path: the.app.ownerToken });
    expect((await triad()).ptca).toMatchObject({
      failedSentinels: ["S5"],
      last: { routes: { ptca: "sentinel_focus", pcna: "full_diffusion" }, used_context: { terms: 1 } },
    });
    await the.set({ bandit: false });
    await the.use("list_files");
    const { ptca } = await triad();
    expect(ptca).toMatchObject({ failedSentinels: [], last: { routes: DEFAULT_ROUTES } });
    await the.set({ tensors: false });
    await the.chat.say("More");
    expect((await triad()).ptca).toEqual({ ...ptca, enabled: false });
  });

  it("say hmmm at an energy of 100, and keep the field that they had", async () => {
    await the.chat.say("Hello");
    const before = (await triad()).ptca;
    const [{ state, user_id }] = await the.sql("select * from engine_states where key = 'field'");
    const logged = [];
    await the.app.runtime.database.change(user_id, (change) => {
      const batch = { change, turns: [finishedTurn()], log: (_, { event }) => logged.push(event) };
      digestField(batch, state, () => new Array(53).fill(20));
    });
    expect([logged, (await triad()).ptca]).toEqual([["hmmm"], before]);
    expect((await the.audited("hmmm"))[0].payload.code).toBe("unstable_tensor");
  });
});

describe("Ψ and Ω", () => {
  it("follow real verdicts, on every instance, and stand still when they are off", async () => {
    const [{ name, args }] = callThatAsks().calls;
    await the.use(name, args);
    await the.chat.decide({ approved: false });
    const { psi, omega } = await (await (await the.app.another()).api("/api/triad/state")).json();
    expect(energies(psi)).toMatchObject({ Compliance: 0.58, Confidence: 0.5, Integrity: 0.55 });
    expect(energies(omega)).toMatchObject({ Initiative: 0.2 });
    await the.set({ psi: false, omega: false });
    await the.use("write_file", { path: "a", content: "" });
    const after = await triad();
    expect([energies(after.psi), energies(after.omega)]).toEqual([energies(psi), energies(omega)]);
    expect((await the.post("/api/psi/boost", { dimension: 0, amount: 0.1 })).status).toBe(409);
  });

  it("store a tensor at most once a beat, and relax with nothing stored", async () => {
    const rows = () => the.sql("select xmin::text, length(cells) from tensors");
    const boost = () => the.post("/api/omega/boost", { dimension: "Planning", amount: 0.2 });
    skipBeats(1);
    await boost();
    skipBeats(1);
    await boost();
    const written = await rows();
    expect(written).toMatchObject([{ length: 53 * 10 * 8 * 7 * 4 }]);
    await boost();
    skipBeats(720);
    const { energy, phases } = (await triad()).omega.dimensions[2];
    expect(energy).toBeCloseTo(0.55, 2);
    expect(phases.toSorted()[0]).toBeCloseTo(0.25, 3);
    expect(await rows()).toEqual(written);
  });

  it.each([
    [{ dimension: 10, amount: 0.1 }, "0=Goal, 1=Initiative"],
    [{ dimension: -1, amount: 0.1 }, "0=Goal"],
    [{ dimension: 1.5, amount: 0.1 }, "0=Goal"],
    [{ dimension: "", amount: 0.1 }, "0=Goal"],
    [{ amount: 0.1 }, "0=Goal"],
    [{ dimension: 0, amount: 5 }, "from -1 to 1"],
  ])("refuse the boost %j with its range", async (boost, range) => {
    const response = await the.post("/api/omega/boost", boost);
    expect([response.status, (await response.json()).error.message]).toEqual([
      422,
      expect.stringContaining(range),
    ]);
  });
});

describe("the agent's own boosts", () => {
  it("ask only where they cross a threshold, either way", async () => {
    expect((await the.use("boost_dimension", { dimension: 1, amount: 0.2 })).output).toBe(
      "Initiative went from 0.25 to 0.45.",
    );
    expect((await the.use("boost_dimension", { dimension: "initiative", amount: 0.2 })).state).toBe(ASKS);
    expect((await the.chat.approval()).reason).toContain("Initiative (Ω) across its threshold of 0.5");
    await the.chat.decide({ approved: true });
    expect((await triad()).omega.dimensions[1].reached).toBe(true);
    expect((await the.use("boost_psi_dimension", { dimension: "self awareness", amount: -0.3 })).state).toBe(
      ASKS,
    );
  });

  it("cannot cross in small steps within a round, or by way of a mode", async () => {
    const calls = [0.2, 0.21].map((amount) => ({ name: "boost_dimension", args: { dimension: 5, amount } }));
    the.model.script = rounds({ calls }, "Done.");
    expect(toolsOf(await the.chat.say("Go")).map(({ state }) => state)).toEqual([RAN, ASKS]);

    await the.post("/api/psi/boost", { dimension: "Confidence", amount: -0.25 });
    expect((await the.use("set_selfmodel_mode", { mode: "transparent" })).state).toBe(ASKS);
    await the.set({ psiMode: "transparent" });
    expect((await the.use("boost_psi_dimension", { dimension: 3, amount: 0.3 })).state).toBe(ASKS);
  });

  it("are not made again after a crash", async () => {
    const locker = new pg.Client(the.app.databaseUrl);
    await locker.connect();
    await locker.query("begin; lock table engine_states in share mode");
    the.model.script = rounds(call("boost_dimension", { dimension: 5, amount: 0.1 }), "Done.");
    await the.chat.start("Go");
    await until(
      async () =>
        (await the.sql("select 1 from pg_locks where relation = 'engine_states'::regclass and not granted"))
          .length,
    );
    await takeOver(the.app, the.chat);
    await locker.end();
    expect(toolsOf(await the.chat.settled())[0].errorText).toContain("Outcome unknown");
    expect(energies((await triad()).omega).Outreach).toBe(0.35);
  });
});

describe("the tools", () => {
  const available = async () =>
    (await the.get("/api/tools")).tools
      .filter((tool) => tool.available && triadTools.some(({ name }) => name === tool.name))
      .map(({ name }) => name);

  it.each([
    ["remember a goal", "set_goal"],
    ["change the autonomy mode", "set_autonomy_mode"],
    ["self-model state", "get_psi_state"],
  ])("are declared once a search for %j finds them", async (query, name) => {
    await the.use("find_tools", { query });
    expect(the.model.requests.map(({ declared }) => declared.includes(name))).toEqual([false, true]);
  });

  it("have schemas with no union, which Gemini would refuse", async () => {
    const { tools } = await the.get("/api/tools");
    expect(JSON.stringify(tools.map(({ parameters }) => parameters))).not.toMatch(/anyOf|oneOf|"type":\[/);
    expect(tools.find(({ name }) => name === "boost_dimension").parameters).toMatchObject({
      properties: { dimension: { type: "integer", minimum: 0, maximum: 9 } },
      required: ["dimension", "amount"],
    });
  });

  it("tell the model the state", async () => {
    await the.post("/api/omega/goals", { description: "Ship it", priority: 10 });
    expect((await the.use("get_psi_state")).output).toContain(
      "3 Confidence: 0.55, reaches its threshold of 0.4; follows S4; paired with Ω Initiative",
    );
    expect((await the.use("get_omega_state")).output).toMatch(/mode active.*0 Goal: 0.45, reaches.*Ship it/s);
    expect((await the.use("get_triad_state")).output).toMatch(
      /PTCA: total energy \d.*Ψ: mode operational.*Ω: mode active/s,
    );
  });

  it("go with their subsystem, even in mid-turn", async () => {
    expect(await available()).toHaveLength(10);
    the.model.script = rounds(async () => {
      await the.set({ omega: false });
      return call("set_goal", { description: "Late", priority: 1 });
    }, "Done.");
    expect(toolsOf(await the.chat.say("Go"))[0].errorText).toContain("turned this tool's part of a0p off");
    expect(await available()).toEqual([
      "get_psi_state",
      "boost_psi_dimension",
      "set_selfmodel_mode",
      "get_triad_state",
    ]);
    expect((await the.use("find_tools", { query: "set_goal" })).output).not.toContain("set_goal");
  });
});
