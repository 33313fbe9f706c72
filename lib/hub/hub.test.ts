import { afterEach, beforeAll, beforeEach, describe, expect, it, vi } from "vitest";
import { everything } from "@/lib/export/parts";
import { startHubRun } from "@/lib/hub/start-hub-run";
import { runtimeFor } from "@/lib/runtime/caller";
import { call, rounds } from "@/tests/stand-ins/model";
import { openChat, textOf, toolsOf, until } from "@/tests/support/chat";
import { gate, systemOf, turnsOf, withChatApp } from "@/tests/support/chat-app";
import { addSlot, setSettings } from "@/tests/support/configure";
import { query } from "@/tests/support/database";
import { isHubCall, isVerdict, openHub, slotOf } from "@/tests/support/hub";
import { runEnded } from "@/tests/support/jobs";
import { forgetRhythm } from "@/tests/support/rhythm";

const KEY = "sk-the-key-of-slot-a-0123456789";
const slots = ["x", "y"];
const the = withChatApp();
let hub;

const asked = () => the.model.plainRequests.filter(isHubCall);
const contents = ({ results }) => results.map(({ content }) => content);
const sql = (text) => query(the.app.databaseUrl, text);
const owner = async () => runtimeFor(the.app.runtime, (await sql("select id from users"))[0].id);
const json = async (path, init) => (await the.app.api(path, init)).json();
const hangsOn = (slot) => (request) =>
  slotOf(request) === slot ? { text: "Half ", breaks: "hang" } : "Whole.";

beforeAll(async () => {
  hub = openHub(the.app);
  for (const slot of slots) await addSlot(the.app, slot, the.model);
  await addSlot(the.app, "tiny", the.model, { contextWindow: 1000, price: null });
  await setSettings(the.app, { autoTitles: false });
});
beforeEach(async () => {
  the.model.plainRequests.length = 0;
  the.model.plain = (request) => `${isVerdict(request) ? "Verdict" : "Answer"} of ${slotOf(request)}.`;
  await forgetRhythm(the.app);
});
afterEach(async () => {
  vi.restoreAllMocks();
  await setSettings(the.app, { turnUsd: null, monthlyUsd: 25 });
});

describe("a run", () => {
  it("gives the spec's results, each a step and a line in the ledger, and about what was estimated", async () => {
    const request = {
      pattern: "council",
      slots,
      slotContexts: [`A critic with ${KEY}`],
      prompt: `Why ${KEY}?`,
    };
    const estimate = await json("/api/hub/estimate", { json: request });
    expect([estimate, asked()]).toMatchObject([{ calls: 4, unpriced: [] }, []]);

    the.model.plain = (request) => `${slotOf(request)} ${"word ".repeat(400)}`;
    const run = await hub.run(request);
    expect(run.results).toHaveLength(4);
    expect(run.results[3]).toMatchObject({
      model: "y",
      slotIdx: 1,
      role: "council",
      roundNum: 1,
      stepNum: -1,
      initiative: 0,
    });
    expect(
      asked()
        .filter((each) => systemOf(each).includes("A critic"))
        .map(slotOf),
    ).toEqual(["x", "x"]);
    expect(JSON.stringify([asked().map(({ body }) => body), await sql("select * from runs")])).not.toContain(
      KEY,
    );

    const { steps, costMicros, href } = await runEnded(the.app, run.id);
    const sum = (all) => all.reduce((total, each) => total + each.costMicros, 0);
    expect([steps.length, href, sum(run.results), run.costMicros]).toEqual([
      4,
      `/hub/${run.id}`,
      costMicros,
      costMicros,
    ]);
    expect(estimate.likelyMicros / costMicros).toBeCloseTo(1, 0);
  });

  it.each([
    [{ slots: ["x", "nope"] }, 422, 'There is no slot "nope"'],
    [{ slots: ["x", "b"] }, 409, "has no API key"],
    [{ slots: [] }, 422, "at least one slot"],
    [{ slots: Array(9).fill("x") }, 422, "at most 8 slots"],
    [{ pattern: "room_synthesized" }, 422, "synthSlot"],
    [{ pattern: "room_synthesized", synthSlot: "nope" }, 422, '"nope"'],
    [{ pattern: "roleplay" }, 422, "dmSlot"],
    [{ pattern: "room_all", rounds: 11 }, 422, "from 1 to 10"],
    [{ pattern: "room_all", rounds: 0 }, 422, "from 1 to 10"],
    [
      { pattern: "roleplay", dmSlot: "x", slots: Array(8).fill("x"), rounds: 4, allowReactions: true },
      422,
      "260 model calls",
    ],
    [{ pattern: "brawl" }, 422, "pattern"],
    [{ slotContexts: ["", "", "", "One too many"] }, 422, "more personas"],
    [{ prompt: " " }, 422, "must not be empty"],
    [{ slots: ["tiny"], prompt: "word ".repeat(1000) }, 413, "too long for tiny"],
    [{ conversationId: "missing" }, 404, "conversation"],
  ])("is refused with nothing stored or spent: %#", async (request, status, words) => {
    const before = await sql("select count(*) from runs");
    const response = await hub.post({ slots, ...request });
    expect([response.status, (await response.json()).error.message]).toEqual([
      status,
      expect.stringContaining(words),
    ]);
    expect([await sql("select count(*) from runs"), asked()]).toEqual([before, []]);
  });

  it("is refused by a spent budget, and by the emergency stop, which also ends one that is under way", async () => {
    the.model.plain = hangsOn("y");
    const running = await hub.stream({ slots });
    await until(() => running.written("r0-player-1"));
    const before = await hub.list();
    await the.app.api("/api/emergency-stop", { method: "POST" });
    expect(await running.ended).toMatchObject({
      status: "cancelled",
      error: expect.stringContaining("emergency"),
    });
    expect((await hub.run({ slots })).error.code).toBe("emergency_stop");
    await the.app.api("/api/emergency-stop", { method: "DELETE" });
    await setSettings(the.app, { monthlyUsd: 0 });
    expect((await hub.run({ slots })).error.code).toBe("over_budget");
    expect([(await hub.list()).length, asked().length]).toEqual([before.length, 2]);
  });

  it("goes on past a slot that fails and one that is silent for 60 s, and tells no model of them", async () => {
    const { clock } = the.app.runtime;
    const expiries = [];
    const after = clock.after.bind(clock);
    vi.spyOn(clock, "after").mockImplementation((ms, fire) => {
      if (ms !== 60_000) return after(ms, fire);
      const expiry = { fire };
      expiries.push(expiry);
      return () => Object.assign(expiry, { fire() {} });
    });
    the.model.plain = (request) =>
      isVerdict(request)
        ? "Agreed."
        : slotOf(request) === "tiny"
          ? { status: 400, text: "Broken" }
          : hangsOn("y")(request);
    const heard = await hub.stream({ pattern: "council", slots: ["x", "y", "tiny"] });
    await until(
      () => heard.written("r0-player-1") && heard.events.filter(({ result }) => result).length === 2,
    );
    for (const { fire } of [...expiries]) fire();

    const run = await heard.ended;
    expect([run.status, ...contents(run)]).toEqual([
      ...[
        "done",
        "Whole.",
        "[ERROR] y (slot y) did not finish in 60 s.",
        expect.stringMatching(/^\[ERROR\].*Broken/),
      ],
      ...Array(3).fill("Agreed."),
    ]);
    for (const { said } of asked().filter(isVerdict))
      expect(said.match(/Whole|Half|Broken|ERROR/g)).toEqual(["Whole"]);
    const byId = (a, b) => a.id.localeCompare(b.id);
    expect(heard.events.flatMap(({ result }) => result ?? []).sort(byId)).toEqual(run.results.toSorted(byId));
  });

  it("outlives its client, which finds it again by its id or by sending the request again", async () => {
    const { open, opened } = gate();
    the.model.plain = (request) =>
      slotOf(request) === "y" ? { text: "One ", hold: opened, rest: "two." } : "Quick.";
    const request = { slots, requestId: "once" };
    const first = await hub.stream(request);
    await until(() => first.written("r0-player-1") && first.events.some(({ result }) => result));
    await first.leave();

    const second = await hub.follow(first.events[0].run.id);
    const resent = hub.run(request);
    await until(() => second.written("r0-player-1") === "One ");
    expect(contents(second.events[0].run)).toEqual(["Quick."]);
    open();
    expect(contents(await second.ended)).toEqual(["Quick.", "One two."]);
    expect([await resent, asked().length]).toEqual([await second.ended, 2]);
    expect((await hub.post({ ...request, prompt: "Another" })).status).toBe(409);
  });

  it("keeps what was written when it is stopped, and Retry makes only the calls that are missing", async () => {
    the.model.plain = hangsOn("y");
    const heard = await hub.stream({ pattern: "daisy_chain", slots: ["x", "y", "x"] });
    const { id } = (await until(() => heard.events[0])).run;
    await until(() => heard.written("r0-player-1"));
    await the.app.api(`/api/hub/runs/${id}/stop`, { method: "POST" });
    const stopped = await heard.ended;
    expect(stopped.results).toMatchObject([
      { content: "Whole." },
      { partial: "Half" },
      { error: expect.stringContaining("not asked") },
    ]);
    const ledger = await until(async () => (await hub.ledger(id))[1] && hub.ledger(id));
    expect(stopped).toMatchObject({
      status: "cancelled",
      estimated: true,
      costMicros: ledger[0].micros + ledger[1].micros,
    });

    the.model.plain = () => "Again.";
    await the.app.api(`/api/runs/${id}/retry`, { method: "POST" });
    await runEnded(the.app, id);
    expect(contents(await hub.read(id))).toEqual(["Whole.", "Again.", "Again."]);
  });

  it("fails when a spending limit refuses a call, and Retry finishes it once the limit is raised", async () => {
    the.model.plain = async () => {
      await setSettings(the.app, { monthlyUsd: 0 });
      return "First.";
    };
    const cutOff = await hub.run({ pattern: "daisy_chain", slots });
    expect(cutOff).toMatchObject({
      status: "failed",
      error: expect.stringContaining("monthly spending limit"),
    });

    await setSettings(the.app, { monthlyUsd: 25 });
    the.model.plain = () => "Second.";
    await the.app.api(`/api/runs/${cutOff.id}/retry`, { method: "POST" });
    await runEnded(the.app, cutOff.id);
    expect(contents(await hub.read(cutOff.id))).toEqual(["First.", "Second."]);
  });

  it("shares a tight limit, so that all its slots still answer side by side", async () => {
    await setSettings(the.app, { turnUsd: 0.009 });
    const { open, opened } = gate();
    the.model.plain = () => ({ hold: opened, rest: "Here." });
    const run = hub.run({ slots });
    await until(() => asked().length === 2, 5000);
    open();
    expect(contents(await run)).toEqual(["Here.", "Here."]);
  });
});

describe("in a conversation", () => {
  it("sees the last 20 messages and the pinned rules, is listed there, and goes with it", async () => {
    await the.chat.say("From now on, answer in French");
    for (let at = 1; at <= 10; at++) await the.chat.say(`Message ${at}`);
    const { id } = await hub.run({ slots: ["x"], conversationId: the.chat.id });
    const turns = turnsOf(asked()[0]);
    expect([turns.length, turns[0], turns[20]]).toEqual([21, "Message 1", "Why?"]);
    expect(systemOf(asked()[0])).toContain("answer in French");
    expect(await hub.list(`conversationId=${the.chat.id}`)).toMatchObject([
      { id, pattern: "fan_out", title: "Why?" },
    ]);
    await the.app.api(`/api/chat/${the.chat.id}`, { method: "DELETE" });
    expect((await hub.read(id)).error.code).toBe("not_found");
  });

  it("is continued from any answer, and two answers are versions of one", async () => {
    const { id } = await hub.run({ slots, prompt: "Which zeppelin?" });
    const { conversationId } = await (await hub.goOn(id, "r0-player-1")).json();
    const chat = openChat(the.app, { id: conversationId });
    await chat.say("Go on");
    expect(turnsOf(the.model.requests[0]).slice(0, 2)).toEqual(["Which zeppelin?", "Answer of y."]);

    await hub.goOn(id, "r0-player-0");
    const { messages } = await chat.read();
    expect(messages.map(textOf)).toEqual(["Which zeppelin?", "Answer of x."]);
    expect(messages[1].metadata).toMatchObject({ hubRun: id, slot: "x", siblings: { length: 2 } });
    await hub.goOn(id, "r0-player-1");
    expect((await chat.read()).messages).toHaveLength(4);
    expect((await json("/api/search?q=zeppelin")).results[0]).toMatchObject({ conversationId });
    expect((await hub.goOn(id, "r9-player-0")).status).toBe(404);
  });

  it("stays private", async () => {
    const { id } = await hub.run({ slots, prompt: "My secret okapi", private: true });
    const { conversationId } = await (await hub.goOn(id, "r0-player-0")).json();
    expect((await json(`/api/chat/${conversationId}`)).private).toBe(true);
    expect((await json("/api/search?q=okapi")).results).toEqual([]);
  });
});

describe("hub_run", () => {
  const fanOut = call("hub_run", { pattern: "fan_out", slots, prompt: "The agent's words" });
  const runOfChat = async () => (await hub.list(`conversationId=${the.chat.id}`))[0];

  it("is found by its purpose, gives the answers, and carries a mark on", async () => {
    the.model.script = rounds(
      call("find_tools", { query: "ask several models and compare" }),
      call("hub_list_patterns"),
      fanOut,
      "Done.",
    );
    await sql(
      `insert into conversations (id, user_id, title, head_id, marked) select '${the.chat.id}', id, '', '', true from users`,
    );
    const [, listed, ran] = toolsOf(await the.chat.say("Ask around"));
    expect(the.model.requests[1].declared).toContain("hub_run");
    expect([listed.output, ran.output]).toEqual([
      expect.stringMatching(/roleplay.*dmSlot.*x \(x\)/s),
      expect.stringMatching(/Answer of y.*Answer of x/s),
    ]);
    expect(the.model.requests[3].results[2]).toMatch(/^<outside>/);

    await hub.goOn((await runOfChat()).id, "r0-player-0");
    expect((await the.chat.read()).messages.slice(-2).map(textOf)).toEqual([
      "Go on from one of the answers of the Fan Out.",
      "Answer of x.",
    ]);
  });

  it("is cancelled by Stop", async () => {
    the.model.script = rounds(fanOut, "Done.");
    the.model.plain = hangsOn("y");
    const answer = await the.chat.start("Ask around");
    await until(() => asked().length === 2);
    expect((await hub.goOn((await runOfChat()).id, "r0-player-1")).ok).toBe(false);
    await the.chat.stop();
    await answer.finished;
    expect((await runOfChat()).status).toBe("cancelled");
  });

  it("spends within the turn's limit, however often it is called", async () => {
    await setSettings(the.app, { turnUsd: 0.03 });
    the.model.plain = ({ body }) => ({
      text: "Long.",
      usage: { prompt_tokens: 100, completion_tokens: body.max_tokens },
    });
    const chain = (prompt) =>
      call("hub_run", { pattern: "daisy_chain", slots: ["x", "y", "x", "y"], prompt }).calls;
    the.model.script = rounds({ calls: [...chain("One"), ...chain("Two")] }, "Done.");
    const answer = await the.chat.say("Ask around");
    const [{ spent }] = await sql(
      `select sum(cost_micros)::int as spent from model_calls where conversation_id = '${the.chat.id}'`,
    );
    expect([spent > 20_000, spent <= 30_000]).toEqual([true, true]);
    expect(JSON.stringify(answer)).toContain("limit of $0.03 for one turn");
  });

  it("spends within the budget of the job whose turn calls it", async () => {
    const user = await owner();
    await sql(`insert into runs (id, user_id, job, key, title, input, started_by, origin, lineage, status, budget_micros)
      values ('parent', '${user.userId}', 'other', '', '', '{}', 'schedule', 'other', '["other"]', 'done', 6000)`);
    the.model.plain = ({ body }) => ({
      text: "Long.",
      usage: { prompt_tokens: 100, completion_tokens: body.max_tokens },
    });
    const start = (turnId) =>
      startHubRun(
        user,
        { pattern: "daisy_chain", slots: [...slots, ...slots], prompt: "Why?" },
        { turnId, runId: "parent", answerSoFar: [] },
      );
    const ended = await Promise.all(
      ["first", "second"].map(async (turnId) => runEnded(the.app, await start(turnId))),
    );
    const spent = ended[0].costMicros + ended[1].costMicros;
    expect([spent > 4000, spent <= 6000]).toEqual([true, true]);
  });
});

it("line-ups are saved, replaced by name, exported with the runs, and deleted", async () => {
  const save = (lineUp) => json("/api/hub/line-ups", { json: { name: "Jury", lineUp } });
  const { id } = await save({ pattern: "fan_out", slots });
  await save({ pattern: "roleplay", slots, dmSlot: "x", synthSlot: "unused", slotContexts: [KEY] });
  expect((await save({ pattern: "fan_out", slots: ["nope"] })).error.code).toBe("invalid");
  const { lineUps } = await json("/api/hub/line-ups");
  expect(lineUps).toMatchObject([{ id, name: "Jury", lineUp: { pattern: "roleplay", dmSlot: "x" } }]);
  expect(JSON.stringify(lineUps)).not.toMatch(/unused|sk-the/);

  const run = await hub.run(lineUps[0].lineUp);
  const files = new Map();
  for await (const { path, content } of everything(await owner(), (text) => text)) files.set(path, content);
  expect(JSON.parse(files.get(`hub/${run.id}.json`)).results).toEqual(run.results);
  expect(JSON.parse(files.get("hub-line-ups.json"))).toEqual(lineUps);

  for (const path of [`line-ups/${id}`, `runs/${run.id}`])
    await the.app.api(`/api/hub/${path}`, { method: "DELETE" });
  expect([
    (await json("/api/hub/line-ups")).lineUps,
    await sql(`select from run_steps where run_id = '${run.id}'`),
  ]).toEqual([[], []]);
});
