import { describe, expect, it } from "vitest";
import { beatOf } from "@/engine/beat";
import { phoneCopy, seal } from "@/engine/subcore/payload";
import { call, rounds } from "@/tests/stand-ins/model";
import { agentsOf, byTask, delegating } from "@/tests/support/agents";
import { openChat, textOf, toolsOf, until } from "@/tests/support/chat";
import { codesOf, gate } from "@/tests/support/chat-app";
import { refusedCalls, settleRhythm } from "@/tests/support/rhythm";
import { withTriadApp } from "@/tests/support/triad-app";
import { subCoreReply } from "./schemas";

const the = withTriadApp();
const state = async () => subCoreReply.parse(await the.get("/api/subcore/state"));

const refusals = (count) => rounds(() => refusedCalls(the.app, count), "Refused.");

const SCRIPTS = {
  Burst: refusals(9),
  Hello: "Hello.",
  Go: rounds(delegating("help"), "Done."),
  help: "Helped.",
};

async function say(text, scripts = {}) {
  the.model.script = byTask({ ...SCRIPTS, ...scripts });
  the.chat = openChat(the.app);
  const answer = await the.chat.say(text);
  await state();
  return answer;
}

const delegateAsks = async () => toolsOf(await say("Go"))[0].state === "approval-requested";

async function breakRhythm() {
  await settleRhythm(the.app);
  await say("Burst");
}

describe("a rhythm break", () => {
  it("is told once, and makes sub-agents ask until it is cleared", async () => {
    const onChain = (await the.audited("rhythm.broken")).length;
    await breakRhythm();
    expect(await state()).toMatchObject({ risk: { asking: true }, lastBreak: { causes: ["Refusals"] } });
    expect(codesOf(await say("Burst"))).toEqual(["rhythm_break"]);
    expect(codesOf(await say("Hello"))).toEqual([]);
    expect(await the.audited("rhythm.broken")).toHaveLength(onChain + 1);

    expect(await delegateAsks()).toBe(true);
    expect(await the.chat.approval()).toMatchObject({
      reason: expect.stringContaining("burst"),
      targets: [],
    });
    expect(textOf(await the.chat.decide({ approved: true }))).toBe("Done.");
    expect((await the.use("list_files")).state).toBe("output-available");

    await the.app.api("/api/subcore/risk", { method: "DELETE" });
    expect(await the.audited("rhythm.cleared")).toHaveLength(1);
    await say("Burst", { Burst: refusals(1) });
    expect(await delegateAsks()).toBe(false);
  });

  it("makes a sub-agent that is at work ask, once", async () => {
    const { open, opened } = gate();
    const help = rounds({ hold: opened, ...call("list_files") }, call("list_goals"), "Helped.");
    await settleRhythm(the.app);
    the.model.script = byTask({ ...SCRIPTS, help });
    const working = openChat(the.app);
    const stream = await working.start("Go");
    await until(() => the.model.requests.length === 2);
    await say("Burst", { help });
    open();
    await stream.finished;
    expect((await working.approval()).tool).toBe("list_files");
    expect(agentsOf(await working.decide({ approved: true }))).toMatchObject([{ text: "Helped." }]);
  });

  it("wears off", async () => {
    await breakRhythm();
    const earlier = { beganAt: 0, lastBurstAt: Date.now() - 31 * 60_000, causes: ["Refusals"] };
    await the.sql("update engine_states set state = $1 where key = 'rhythmBreak'", [earlier]);
    expect(await delegateAsks()).toBe(false);
  });

  it("does nothing once the SubCore is off, and is not looked for", async () => {
    await breakRhythm();
    await the.set({ subcore: false });
    expect(codesOf(await say("Hello"))).toEqual([]);
    expect(await delegateAsks()).toBe(false);
    await the.app.api("/api/subcore/risk", { method: "DELETE" });
    await say("Burst");
    await the.set({ subcore: true });
    expect((await state()).risk.score).toBe(0);
  });

  it("does not come in a new user's first turns, though the seeds show them", async () => {
    await say("Burst");
    const { risk, seeds, visual } = await state();
    expect([risk.score, seeds[9].sourceAffinity, seeds[0].sourceAffinity]).toEqual([0, [0, 1, 0], [1, 0, 0]]);
    expect(visual.activations[9]).toBeGreaterThan(0.9);
  });
});

describe("sync", () => {
  const pull = () => the.get("/api/subcore/sync");
  const push = (payload) => the.post("/api/subcore/sync", payload);
  const fromPhone = (fields) =>
    seal({ seeds: [], heartbeat: beatOf(Date.now()), direction: "phone-to-server", ...fields });
  const seed = (value, index = 16) => ({ index, state: new Array(7).fill(value), sourceAffinity: [0, 0, 1] });

  it("goes both ways", async () => {
    await say("Hello");
    const copy = phoneCopy(await pull(), undefined);
    expect(copy.seeds[0].state[6]).toBeGreaterThan(0);
    const tensionField = copy.tensionField.with(16, 2);
    const merged = await (
      await push(seal({ ...copy, seeds: copy.seeds.with(16, seed(1)), tensionField }))
    ).json();
    expect(merged).toMatchObject({ direction: "server-to-phone", hash: seal(merged).hash });
    expect(merged.seeds[16].state[6]).toBeCloseTo(1, 1);
    expect(await state()).toMatchObject({
      phone: { tensionField },
      seeds: { 16: { sourceAffinity: [0, 0, 1] } },
    });
  });

  it("can neither raise the risk nor clear it", async () => {
    const all = (value) => fromPhone({ seeds: Array.from({ length: 17 }, (_, index) => seed(value, index)) });
    await settleRhythm(the.app);
    expect((await push(all(3))).status).toBe(200);
    await say("Burst", { Burst: refusals(1) });
    expect((await state()).risk.score).toBe(0);
    await say("Burst");
    expect((await push(all(0))).status).toBe(200);
    expect(await delegateAsks()).toBe(true);
  });

  it.each([
    ["a changed payload", () => ({ ...fromPhone({}), seeds: [seed(1)] }), 422, "SHA-256"],
    ["a stale one", () => fromPhone({ seeds: [seed(1)], heartbeat: beatOf(Date.now()) - 121 }), 409, "stale"],
    ["one from the future", () => fromPhone({ heartbeat: beatOf(Date.now()) + 9 }), 422, "in the future"],
    ["the wrong direction", () => fromPhone({ direction: "server-to-phone" }), 422, "phone-to-server"],
    ["a huge value", () => fromPhone({ seeds: [seed(1e308)] }), 422, "from 0 to 3"],
    ["a short state", () => fromPhone({ seeds: [{ ...seed(1), state: [1] }] }), 422, "7 numbers"],
    ["an 18th seed", () => fromPhone({ seeds: [seed(1, 17)] }), 422, "from 0 to 16"],
    ["a seed twice", () => fromPhone({ seeds: [seed(1), seed(2)] }), 422, "twice"],
    ["a field of its own", () => fromPhone({ seeds: [{ ...seed(1), level: 0 }] }), 422, "level"],
  ])("refuses %s, and stores nothing", async (_, payload, status, message) => {
    const response = await push(payload());
    expect([response.status, (await response.json()).error.message]).toEqual([
      status,
      expect.stringContaining(message),
    ]);
    expect(await the.sql("select 1 from engine_states where key = 'subcore'")).toEqual([]);
  });
});
