import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { call, rounds, startModel } from "@/tests/stand-ins/model";
import { startWebSite } from "@/tests/stand-ins/web-site";
import { agentsOf, byTask, delegating, takeOver } from "@/tests/support/agents";
import { startApp } from "@/tests/support/app";
import { noticesOf, openChat, readAnswer, textOf, toolsOf, until, verifyChain } from "@/tests/support/chat";
import { callThatAsks, gate, systemOf } from "@/tests/support/chat-app";
import { query } from "@/tests/support/database";

let model;
let site;
let app;
let chat;

beforeAll(async () => {
  model = await startModel();
  site = await startWebSite(({ url }, response) =>
    response
      .writeHead(200, { "content-type": "text/html" })
      .end(`<p>Page ${url}</p><a href="${url}/next">on</a>`),
  );
  app = await startApp({ ...model.env, A0P_ALLOW_HOSTS: site.host });
});
afterAll(async () => {
  expect(await verifyChain(app)).toMatchObject({ valid: true });
  await Promise.all([app.stop(), model.stop(), site.close()]);
});
beforeEach(async () => {
  chat = openChat(app);
  model.requests.length = 0;
  site.requests.length = 0;
  await query(app.databaseUrl, "delete from approval_rules; delete from settings");
  await configure({ autoTitles: false });
});

const configure = (json) => app.api("/api/settings", { method: "PATCH", json });
const report = ({ results }) => results.join(" | ");
const parent = (...tasks) => rounds(delegating(...tasks), report);
const times = (count, word) => Array.from({ length: count }, (_, index) => `${word} ${index}`);
const fetching = (path) => call("fetch_url", { url: `${site.url}${path}` });
const stored = async () => (await chat.read()).messages.at(-1);

it("gives the parent only the last words, shows the rest nested, and counts the cost in", async () => {
  await configure({ instructions: "Be brief." });
  const before = { ...model.billed };
  model.script = byTask({
    go: parent("work on it"),
    work: rounds(
      { text: "Private aside. ", ...call("write_file", { path: "a.txt", content: "A" }) },
      "Written.",
    ),
  });
  const answer = await chat.say("go, and keep this to yourself");

  expect(textOf(answer)).toBe("Written.");
  expect(JSON.stringify(model.requests.at(-1).body.messages)).not.toMatch(/Private aside|a\.txt/);
  expect(JSON.stringify(model.requests[1].body)).not.toContain("keep this to yourself");
  expect(systemOf(model.requests[1])).toContain("Be brief.");
  expect(toolsOf(answer)).toMatchObject([{ title: "Sub-agent: work on it", output: "Written." }]);
  const [agent] = agentsOf(answer);
  expect(agent).toMatchObject({
    outcome: "done",
    text: "Private aside. Written.",
    calls: [{ title: "Write a.txt" }],
  });
  expect(agentsOf(await stored())).toEqual([agent]);

  const [input, output] = [model.billed.input - before.input, model.billed.output - before.output];
  expect(answer.metadata).toMatchObject({
    inputTokens: input,
    outputTokens: output,
    costMicros: input + 2 * output,
  });
  expect(agent.costMicros).toBeGreaterThan(0);
  expect(agent.costMicros).toBeLessThan(answer.metadata.costMicros);
});

it("is found by search, and costs a plain message nothing", async () => {
  model.script = rounds(call("find_tools", { query: "use sub-agents in parallel" }), "Found.");
  await chat.say("hi");
  expect(model.requests.map(({ declared }) => declared.includes("delegate"))).toEqual([false, true]);
});

it("streams a long text in bytes that grow with its length, not its square", async () => {
  const text = "😀 word ".repeat(700);
  model.script = byTask({ go: rounds(delegating("write"), "Done."), write: text });
  const heard = await chat.start("go");
  expect(agentsOf(await heard.finished)[0].text).toBe(text);
  const steps = heard.chunks.filter(({ type }) => type === "data-agent-step");
  expect(Math.max(...steps.map(({ data }) => data.step.text.length))).toBeLessThanOrEqual(201);
  expect(steps.every(({ data }) => data.step.text.isWellFormed())).toBe(true);
});

describe("limits", () => {
  it("runs five at once and never more, also when every one of them delegates", async () => {
    await configure({ subAgents: 50 });
    const five = gate();
    let running = 0;
    let most = 0;
    const counted = (script) => async (request) => {
      most = Math.max(most, ++running);
      if (running === 5) five.open();
      await five.opened;
      await sleep(30);
      running -= 1;
      return script(request);
    };
    model.script = byTask({
      go: parent(...times(7, "middle")),
      middle: counted(parent(...times(2, "leaf"))),
      leaf: counted(() => "ok"),
    });
    const answer = await chat.say("go");
    expect(textOf(answer).match(/ok/g)).toHaveLength(14);
    expect(most).toBe(5);
  });

  it("refuses a fourth level in words", async () => {
    model.script = parent("deeper");
    const answer = await chat.say("go");
    expect(agentsOf(answer)).toHaveLength(3);
    expect(textOf(answer)).toBe("Sub-agents go at most 3 levels deep. Do this task yourself.");
    expect(agentsOf(answer)[2].notices).toMatchObject([{ code: "agent_limit" }]);
  });

  it.each([
    [2, "ok | ok | This turn has reached its limit of sub-agents (2)."],
    [0, "Sub-agents are turned off"],
  ])("starts no more than the setting allows (%i)", async (subAgents, told) => {
    await configure({ subAgents });
    model.script = byTask({ go: parent(...times(3, "leaf")), leaf: "ok" });
    const answer = await chat.say("go");
    expect(agentsOf(answer)).toHaveLength(subAgents);
    expect(textOf(answer)).toContain(told);
    expect(noticesOf(answer)).toMatchObject([{ code: "agent_limit" }]);
  });

  it("holds a sub-agent to the round limit, and tells the parent", async () => {
    await configure({ toolRounds: 2 });
    model.script = byTask({
      go: parent("busy"),
      busy: ({ round, declared }) =>
        declared.length ? call("list_files", { path: `${round}` }) : "Half done.",
    });
    expect(textOf(await chat.say("go"))).toMatch(/^Half done\.\s+\[a0p: the sub-agent reached a limit/);
  });

  it("tells the parent plainly of a sub-agent that failed", async () => {
    model.script = byTask({ go: parent("refused", "mute"), refused: { status: 400, text: "No." }, mute: "" });
    const answer = await chat.say("go");
    expect(answer.metadata.outcome).toBe("done");
    expect(toolsOf(answer).map(({ errorText }) => errorText)).toEqual([
      expect.stringMatching(/^The sub-agent failed\..*\(No\)/),
      expect.stringMatching(/^The sub-agent failed\..*empty answer/),
    ]);
  });

  it("stops a sub-agent when the parent's budget runs out", async () => {
    model.script = byTask({
      go: parent("spend"),
      async spend() {
        await configure({ monthlyUsd: 0 });
        return call("list_files");
      },
    });
    const answer = await chat.say("go");
    expect(toolsOf(answer)[0].errorText).toMatch(/^The sub-agent failed\..*limit/);
    expect(model.requests).toHaveLength(2);
  });

  it("runs their writes one at a time", async () => {
    const command = "echo in >> order.txt; sleep 0.1; echo out >> order.txt";
    model.script = byTask({
      go: rounds(delegating(...times(3, "write")), call("run_command", { command: "cat order.txt" }), report),
      write: rounds(call("run_command", { command }), "ok"),
    });
    expect(textOf(await chat.say("go"))).toContain("in\nout\nin\nout\nin\nout");
  });
});

describe("approvals", () => {
  const asker = ({ said, round, results }) => (round ? results[0] : callThatAsks(said.split(/\s/)[1]));

  it("asks for several sub-agents one after another, with no process in between", async () => {
    model.script = byTask({
      go: parent("ask one", "middle", "ask two"),
      middle: parent("ask three"),
      ask: asker,
    });
    let answer = await chat.say("go");
    for (let asked = 0; asked < 3; asked++) {
      const { approvals } = await (await app.api("/api/approvals")).json();
      expect(approvals).toMatchObject([{ reason: expect.stringContaining("sub-agent") }]);
      const [{ id, input }] = approvals;
      const cards = toolsOf(answer).filter(({ state }) => state === "approval-requested");
      expect(cards).toMatchObject([{ approval: { id }, input }]);
      expect((await chat.read()).status).toBe("waiting");
      await until(() => !app.runtime.turns.running(answer.id));
      answer = await chat.decide({ approved: input.command !== "echo two" });
    }
    expect(textOf(answer)).toMatch(/one[\s\S]*three[\s\S]*The user denied this call/);
    expect(model.requests).toHaveLength(10);
  });

  it("lets a sibling's command finish before it asks", async () => {
    model.script = byTask({
      go: parent("slow", "ask four"),
      slow: rounds(call("run_command", { command: "sleep 0.3; echo finished" }), report),
      ask: (request) => sleep(100).then(() => asker(request)),
    });
    expect(agentsOf(await chat.say("go"))[0].calls).toMatchObject([{ state: "output-available" }]);
    expect(textOf(await chat.decide({ approved: true }))).toMatch(/finished[\s\S]*four/);
  });

  it("withdraws a sub-agent's request on Stop", async () => {
    model.script = byTask({ go: parent("ask five"), ask: asker });
    await chat.say("go");
    await chat.stop();
    const answer = await chat.settled();
    expect(agentsOf(answer)).toMatchObject([{ outcome: "stopped", calls: [{ state: "output-denied" }] }]);
    expect(await chat.approval()).toBeUndefined();
  });
});

describe("outside content", () => {
  const visits = () => site.requests.map(({ url }) => url);

  it("an address in a task is the model's own, while those that the parent had seen are not", async () => {
    model.script = byTask({
      read: rounds(fetching("/a"), delegating(`visit ${site.url}/leak?secret`), report),
      visit: rounds(fetching("/a/next"), fetching("/b"), fetching("/leak?secret"), "ok"),
    });
    await chat.say(`read ${site.url}/a and ${site.url}/b`);
    expect(visits()).toEqual(["/a", "/a/next", "/b"]);
    expect((await chat.approval()).input).toEqual({ url: `${site.url}/leak?secret` });
    await chat.stop();
  });

  it("what a sub-agent read marks its words and its parent, who may follow the page's links", async () => {
    model.script = byTask({
      go: rounds(delegating("visit"), fetching("/a/next"), fetching("/invented"), report),
      visit: rounds(fetching("/a"), `See ${site.url}/invented`),
    });
    await chat.say("go");
    expect(model.requests.at(-1).results[0]).toMatch(/^<outside>\nSee /);
    expect(visits()).toEqual(["/a", "/a/next"]);
    expect((await chat.approval()).input).toEqual({ url: `${site.url}/invented` });
    await chat.stop();
  });
});

describe("in mid-turn", () => {
  const hanging = { text: "Half ", breaks: "hang" };

  it("Stop ends those that run and those that wait, and keeps their words", async () => {
    model.script = byTask({ go: parent(...times(7, "hang")), hang: hanging });
    const heard = await chat.start("go");
    await until(() => agentsOf(heard.message).filter(({ text }) => text).length === 5);
    await chat.stop();
    const answer = await heard.finished;
    expect(answer.metadata).toMatchObject({ outcome: "stopped", estimated: true });
    expect(agentsOf(answer).map(({ outcome, text }) => outcome + text)).toEqual([
      ...Array(5).fill("stoppedHalf "),
      ...Array(2).fill("stopped"),
    ]);
    expect(model.requests).toHaveLength(6);
  });

  it("a new message ends a sub-agent at its next round", async () => {
    const { open, opened } = gate();
    model.script = byTask({
      go: parent("work"),
      work: { hold: opened, ...call("list_files") },
      instead: "Fine.",
    });
    const first = await chat.start("go");
    await until(() => model.requests.length === 2);
    const second = await chat.start("instead do this");
    open();
    expect(agentsOf(await first.finished)).toMatchObject([{ outcome: "steered" }]);
    expect(textOf(await second.finished)).toBe("Fine.");
    expect(model.requests).toHaveLength(3);
  });

  it("another instance streams them", async () => {
    const { open, opened } = gate();
    model.script = byTask({
      go: parent("middle"),
      middle: parent("work"),
      work: { text: "Half ", hold: opened, rest: "and half." },
    });
    await chat.start("go");
    await until(async () => agentsOf(await stored())[1]?.text);
    const heard = readAnswer(await openChat(await app.another(), { id: chat.id }).reconnect());
    await until(() => agentsOf(heard.message).length === 2);
    open();
    expect(agentsOf(await heard.finished)).toEqual(agentsOf(await stored()));
    expect(textOf(heard.message)).toBe("Half and half.");
  });

  it("after a takeover a sub-agent goes on from its stored parts, and repeats no write", async () => {
    const command = "echo ran >> once.txt; cat once.txt";
    model.script = byTask({
      go: parent("work"),
      work: rounds(call("run_command", { command }), (request) =>
        model.requests.length === 3 ? hanging : report(request),
      ),
    });
    await chat.start("go");
    await until(async () => agentsOf(await stored())[0]?.text === "Half ");
    await takeOver(app, chat);
    const answer = await chat.settled();
    expect(textOf(answer).match(/ran/g)).toHaveLength(1);
    expect(agentsOf(answer)).toMatchObject([{ text: textOf(answer), notices: [{ code: "resumed" }] }]);
    expect(model.requests).toHaveLength(5);
  });
});
