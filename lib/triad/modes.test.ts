import { describe, expect, it } from "vitest";
import { call, rounds } from "@/tests/stand-ins/model";
import { agentsOf, byTask, delegating } from "@/tests/support/agents";
import { noticesOf, textOf, toolsOf } from "@/tests/support/chat";
import { callThatAsks, systemOf } from "@/tests/support/chat-app";
import { withTriadApp } from "@/tests/support/triad-app";

const the = withTriadApp();
const ASKS = { state: "approval-requested" };
const RAN = { state: "output-available" };
const write = () => the.use("write_file", { path: "a.txt", content: "A" });

describe("guarded mode", () => {
  it("asks before a write, but not before a read, nor when Ψ is off", async () => {
    await the.set({ psiMode: "guarded" });
    expect(await the.use("list_files")).toMatchObject(RAN);
    expect(await the.use("set_goal", { description: "Rest", priority: 1 })).toMatchObject(ASKS);
    expect(await write()).toMatchObject(ASKS);
    expect(await the.chat.approval()).toMatchObject({
      reason: expect.stringContaining("guarded"),
      targets: [],
    });
    expect(toolsOf(await the.chat.decide({ approved: true }))).toMatchObject([RAN]);
    await the.set({ psi: false });
    expect(await write()).toMatchObject(RAN);
  });

  it("is spared by no rule, and does not turn a refusal into a question", async () => {
    const [{ name, args }] = callThatAsks().calls;
    await the.use(name, args);
    await the.chat.decide({ approved: true, always: true });
    await the.set({ psiMode: "guarded" });
    expect(await the.use(name, args)).toMatchObject(ASKS);
    await the.set({ workspaceWrites: "never" });
    expect(await write()).toMatchObject({ state: "output-error" });
  });

  it("holds from the very next call when the agent enters it", async () => {
    const calls = [
      { name: "set_selfmodel_mode", args: { mode: "guarded" } },
      { name: "write_file", args: { path: "a.txt", content: "A" } },
    ];
    the.model.script = rounds({ calls }, "Done.");
    expect(toolsOf(await the.chat.say("Go"))).toMatchObject([RAN, ASKS]);
    expect((await the.audited("mode.changed"))[0].payload).toMatchObject({ by: "agent", to: "guarded" });
  });
});

it.each([
  ["set_selfmodel_mode", "psi", "guarded", "operational"],
  ["set_autonomy_mode", "omega", "passive", "research"],
  ["set_autonomy_mode", "omega", "passive", "economy"],
])("%s asks before the agent leaves the careful mode, and offers no rule", async (tool, core, from, mode) => {
  const current = async () => (await the.get(`/api/${core}/state`)).mode;
  await the.set({ [`${core}Mode`]: from });
  expect(await the.use(tool, { mode })).toMatchObject(ASKS);
  const { id, reason } = await the.chat.approval();
  expect(reason).toContain(`out of ${from} mode`);
  expect((await the.post(`/api/approvals/${id}`, { approved: true, always: true })).status).toBe(422);
  await the.chat.decide({ approved: false });
  expect(await current()).toBe(from);

  await the.use(tool, { mode });
  await the.chat.decide({ approved: true });
  expect(await current()).toBe(mode);
  expect(await the.use(tool, { mode: from })).toMatchObject(RAN);
});

it.each([
  [{ psiMode: "transparent" }, { psi: false }, "State your sources and your doubts"],
  [{ omegaMode: "research" }, { omega: false }, "Research before you answer"],
])("%j adds to the system prompt after its fixed part, until %j", async (mode, off, words) => {
  await the.chat.say("One");
  await the.set(mode);
  await the.chat.say("Two");
  await the.set(off);
  await the.chat.say("Three");
  const [usual, inMode, whenOff] = the.model.requests.map(systemOf);
  expect(inMode).toContain(words);
  expect(inMode.startsWith(usual.slice(0, usual.indexOf("Today is")))).toBe(true);
  expect(whenOff).toBe(usual);
});

describe("sub-agents", () => {
  const script = (...tasks) =>
    byTask({ Go: rounds(delegating(...tasks), "Done."), look: rounds(call("list_files"), "Seen.") });

  it("ask once in passive mode, and not when Ω is off", async () => {
    await the.set({ omegaMode: "passive" });
    the.model.script = script("look");
    expect(toolsOf(await the.chat.say("Go"))).toMatchObject([ASKS]);
    const answer = await the.chat.decide({ approved: true });
    expect(agentsOf(answer)).toMatchObject([{ text: "Seen.", calls: [RAN] }]);
    await the.set({ omega: false });
    expect(textOf(await the.chat.say("Go again"))).toBe("Done.");
  });

  it("are halved in economy mode, and not when Ω is off", async () => {
    await the.set({ omegaMode: "economy", subAgents: 4 });
    the.model.script = script("look 1", "look 2", "look 3");
    const answer = await the.chat.say("Go");
    expect(agentsOf(answer)).toHaveLength(2);
    expect(noticesOf(answer)[0].text).toContain("economy mode");
    await the.set({ omega: false });
    expect(agentsOf(await the.chat.say("Go again"))).toHaveLength(3);
  });
});

it("lets no mode or energy loosen an approval", async () => {
  await the.set({ psiMode: "transparent", omegaMode: "research" });
  for (const core of ["psi", "omega"])
    for (let dimension = 0; dimension < 10; dimension++)
      await the.post(`/api/${core}/boost`, { dimension, amount: 1 });
  const [{ name, args }] = callThatAsks().calls;
  expect(await the.use(name, args)).toMatchObject(ASKS);
});
