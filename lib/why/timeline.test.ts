import { expect, it } from "vitest";
import { insertConversation } from "@/db/stores/conversations";
import { insertEntry } from "@/db/stores/entries";
import { NO_TOKENS } from "@/engine/model/usage";
import { timelineSchema } from "@/engine/why/timeline";
import { call, rounds, startModel } from "@/tests/stand-ins/model";
import { readAnswer, until } from "@/tests/support/chat";
import { callThatAsks, gate } from "@/tests/support/chat-app";
import { addSlot, setSettings } from "@/tests/support/configure";
import { query } from "@/tests/support/database";
import { withHooksApp } from "@/tests/support/hooks-app";
import { kindsOf, openWhy, stepsIn } from "@/tests/support/why";

const the = withHooksApp();
const whyOf = (answer) => openWhy(the.app, the.chat, answer);
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const ALL_NINE = ["S6", "S5", "S2", "S3", "S8", "S7", "S4", "S1", "S9"];
const verdicts = ({ sentinels }) =>
  sentinels.map(({ sentinel, passed }) => (passed ? sentinel : `!${sentinel}`));

async function ledgerMicros() {
  const text = "select sum(cost_micros)::int as micros from model_calls where conversation_id = $1";
  return (await query(the.app.databaseUrl, text, [the.chat.id]))[0].micros;
}

it("lays out rounds, calls, a sub-agent and the title, whose costs add up to the answer's and the ledger's", async () => {
  await setSettings(the.app, { instructions: "Be brief." });
  const parent = rounds(call("delegate", { task: "Look around" }), { text: "All done.", paceMs: 20 });
  const child = rounds(call("list_files"), "It is empty.");
  the.model.script = (request) => (request.said.startsWith("Look around") ? child : parent)(request);
  const answer = await the.chat.say("What is there?");
  const timeline = await until(async () => {
    const read = await whyOf(answer).timeline();
    return stepsIn(read, "charge").length > 0 && read;
  });

  expect(timelineSchema.parse(timeline)).toMatchObject({
    status: "done",
    question: [{ text: "What is there?" }],
    answer: "All done.",
    costMicros: answer.metadata.costMicros,
    totalMicros: await ledgerMicros(),
  });
  expect(kindsOf(timeline)).toEqual([
    "guidance",
    "model",
    "tool",
    "  model",
    "  tool",
    "  model",
    "model",
    "charge",
  ]);
  expect(sum(timeline.steps.map(({ costMicros }) => costMicros))).toBe(timeline.totalMicros);
  expect(timeline.steps.at(-1)).toMatchObject({ cause: "title", afterwards: true });
  expect(verdicts(timeline.steps[4])).toEqual(ALL_NINE);

  const offsets = timeline.steps.flatMap(({ offsetMs }) => offsetMs ?? []);
  expect(offsets).toEqual(offsets.toSorted((a, b) => a - b));
  const calls = stepsIn(timeline, "model");
  expect(calls.at(-1).durationMs).toBeGreaterThanOrEqual(30);
  for (const { prompt } of calls) expect(sum(Object.values(prompt.sizes))).toBe(prompt.tokens);
  expect(Object.keys(calls[0].prompt.sizes)).toEqual(["fixed", "instructions", "tools", "message"]);
  expect(Object.keys(calls.at(-1).prompt.sizes)).toEqual(expect.arrayContaining(["output", "steps"]));
  expect((await whyOf(answer).checked()).onlySigned).toEqual([]);
});

it("shows an approval while it waits, and then who decided and when", async () => {
  the.model.script = rounds(callThatAsks("one"), callThatAsks("two"), callThatAsks("three"), "Done.");
  const why = whyOf(await the.chat.say("Go"));
  const waiting = await why.timeline();
  expect(waiting).toMatchObject({ status: "waiting", endedAt: null });
  expect(stepsIn(waiting, "tool")).toMatchObject([{ state: "pending", approval: { status: "pending" } }]);
  expect((await why.checked()).bundle.timeline).toEqual(waiting);

  await the.chat.decide({ approved: true });
  await the.chat.decide({ approved: false });
  await the.chat.stop();
  const ended = await why.timeline();
  const [allowed, denied, left] = stepsIn(ended, "tool");
  expect(ended.status).toBe("stopped");
  expect(allowed).toMatchObject({ state: "done", approval: { status: "approved", decidedBy: "user" } });
  expect(allowed.approval.decidedAt > allowed.approval.askedAt).toBe(true);
  expect(denied.approval).toMatchObject({ status: "denied", decidedBy: "user" });
  expect(verdicts(denied).at(-1)).toBe("!S4");
  expect([left.approval.status, left.approval.decidedBy]).toEqual(["withdrawn", undefined]);
  expect((await why.checked()).onlySigned).toEqual([]);
});

it("names the sentinel that refused a call, and the rule that spared a question", async () => {
  const refused = call("fetch_url", { url: "file:///notes.txt" });
  const again = call("run_command", { command: "echo again", hosts: ["ruled.example.test"] });
  the.model.script = rounds(refused, callThatAsks("ruled"), again, call("no_such_tool"), "Done.");
  const why = whyOf(await the.chat.say("Go"));
  await the.chat.decide({ approved: true, always: true });
  const [first, , spared, unknown] = stepsIn(await why.timeline(), "tool");
  expect([first.state, ...verdicts(first)]).toEqual(["refused", "S6", "S5", "!S2"]);
  expect([spared.approval, spared.rules.length]).toEqual([undefined, 1]);
  expect(unknown).toMatchObject({ state: "failed", sentinels: [] });
  expect((await why.checked()).onlySigned).toEqual([]);
});

it("shows retries, a fallback and a failure", async ({ onTestFinished }) => {
  const other = await startModel(() => ({ status: 400, text: "No." }));
  onTestFinished(other.stop);
  await addSlot(the.app, "spare", other);
  await setSettings(the.app, { fallbackSlots: ["spare"] });
  the.model.script = () => ({ status: 429, headers: { "retry-after": "0" } });
  const why = whyOf(await the.chat.say("Go"));
  const timeline = await why.timeline();
  expect(timeline.status).toBe("failed");
  expect(stepsIn(timeline, "model")).toMatchObject([
    { slot: "a", retries: ["rate_limited", "rate_limited"], gaveWay: "fallback" },
    { slot: "spare", retries: [], state: "failed" },
  ]);
  expect(stepsIn(timeline, "notice").map(({ code }) => code)).toEqual(["retried", "fallback", "permanent"]);
  expect(timeline.ledgerIds).toHaveLength(4);
  expect((await why.checked()).onlySigned).toEqual([]);
});

it("shows hooks, with what they gave the model", async () => {
  const { id } = await the.addHook(["before_turn", "before_tool"]);
  the.webhook.answer = ({ type }) =>
    type === "before_turn" ? { action: "amend", context: "It rains." } : undefined;
  the.model.script = rounds(call("list_files"), "Done.");
  const why = whyOf(await the.chat.say("Go"));
  expect(stepsIn(await why.timeline(), "hook")).toMatchObject([
    { hookId: id, point: "before_turn", action: "amend", text: "It rains.", durationMs: expect.any(Number) },
    { hookId: id, point: "before_tool", action: "allow" },
  ]);
  expect((await why.checked()).onlySigned).toEqual([]);
});

it("keeps the answers of two branches apart, each with its question", async () => {
  await setSettings(the.app, { autoTitles: false });
  const first = await the.chat.say("Tell me");
  the.model.script = () => "Another answer.";
  const json = { id: the.chat.id, trigger: "regenerate-message", messageId: first.id, requestId: "again" };
  const second = await readAnswer(await the.app.api("/api/chat", { json })).finished;
  for (const [answer, words] of [
    [first, "Re: Tell me"],
    [second, "Another answer."],
  ]) {
    const { bundle, onlySigned } = await whyOf(answer).checked();
    expect(bundle.timeline).toMatchObject({ question: [{ text: "Tell me" }], answer: words });
    expect([bundle.timeline.totalMicros, onlySigned]).toEqual([answer.metadata.costMicros, []]);
  }
  expect(await whyOf(second).bundle()).not.toContain("Re: Tell me");
});

it("follows a running answer, which cannot be exported yet, and lists all the messages that piled up", async () => {
  const { open, opened } = gate();
  the.model.script = () => ({ text: "Half ", hold: opened });
  const first = await the.chat.start("One");
  await until(() => first.message.parts.length > 0);
  const texts = ["Two", "Three", "Four", "Five", "Six"];
  const later = [];
  for (const text of texts) later.push(await the.chat.start(text, { whenBusy: "wait" }));
  const why = whyOf(first.message);
  await until(async () => (await why.timeline()).answer === "Half ");
  expect((await why.timeline()).status).toBe("running");
  expect((await the.app.api(`${why.path}/bundle`)).status).toBe(409);

  open();
  const { bundle, onlySigned } = await whyOf(await later[0].finished).checked();
  expect([bundle.timeline.question.map(({ text }) => text), onlySigned]).toEqual([texts, []]);
});

it("shows and exports an answer that was stored with no times, sizes or guidance", async () => {
  const [{ id: userId }] = await query(the.app.databaseUrl, "select id from users");
  const conversationId = the.chat.id;
  const metered = { usage: { ...NO_TOKENS, input: 9, output: 1 }, costMicros: 11, estimated: false };
  const round = { type: "round", slot: "a", provider: "openai", model: "old", state: "done", metered };
  await query(
    the.app.databaseUrl,
    `insert into model_calls (id, user_id, conversation_id, turn_id, cause, slot, provider, model, outcome, input_tokens,
       cache_read_tokens, cache_write_tokens, output_tokens, reasoning_tokens, cost_micros, estimated)
     values ('call', $1, $2, 'old', 'chat', 'a', 'openai', 'old', 'done', 9, 0, 0, 1, 0, 11, false)`,
    [userId, conversationId],
  );
  await the.app.runtime.database.change(userId, (change) => {
    const said = (text) => ({ type: "text", text });
    const audit = (action, refs, facts, content = undefined) =>
      change.audit({ type: "turn", actor: "agent", conversationId, action, refs, facts, content });
    insertConversation(change, { id: conversationId, title: "Old", headId: "old" });
    insertEntry(change, { conversationId, id: "asked", parentId: null, role: "user", parts: [said("Hi")] });
    const answer = {
      id: "old",
      parentId: "asked",
      role: "assistant",
      parts: [round, said("Hello")],
      outcome: "done",
    };
    insertEntry(change, { ...answer, conversationId });
    audit("message.accepted", ["old", "asked"], {}, { text: "Hi", files: [] });
    audit("model.called", ["call"], { costMicros: 11 });
    audit("turn.ended", ["old"], { outcome: "done", costMicros: 11 }, { text: "Hello" });
  });
  const { bundle, onlySigned } = await whyOf({ id: "old" }).checked();
  expect(bundle.timeline).toMatchObject({
    totalMicros: 11,
    steps: [{ kind: "model", model: "old", offsetMs: null, costMicros: 11, text: "Hello" }],
  });
  expect(onlySigned).toEqual(["the times, prompt sizes, guidance and notices"]);
});

it("finds no answer under a message's id", async () => {
  await the.chat.say("Hello", { messageId: "mine" });
  expect((await the.app.api(whyOf({ id: "mine" }).path)).status).toBe(404);
});
