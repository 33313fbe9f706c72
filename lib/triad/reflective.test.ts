import { beforeEach, expect, it } from "vitest";
import { call, rounds } from "@/tests/stand-ins/model";
import { byTask, delegating, takeOver } from "@/tests/support/agents";
import { noticesOf, textOf, until } from "@/tests/support/chat";
import { codesOf, gate, turnsOf } from "@/tests/support/chat-app";
import { withTriadApp } from "@/tests/support/triad-app";

const the = withTriadApp();
const isCheck = ({ said }) => said.includes("has not seen your last message");
const checks = () => the.model.requests.filter(isCheck);
const answerThen = (check, draft = "It is 5.") => {
  the.model.script = (request) => {
    const reply = isCheck(request) ? check : draft;
    return typeof reply === "function" ? reply(request) : reply;
  };
};
const storedParts = async ({ id }) =>
  (await the.sql("select parts from entries where id = $1", [id]))[0].parts;

beforeEach(() => the.set({ psiMode: "reflective" }));

it("sends only the correction, keeps the draft on record, and meters both calls", async () => {
  const before = the.model.billed.input;
  answerThen("<revised>It is 4.</revised>");
  const stream = await the.chat.start("2 + 2?");
  const answer = await stream.finished;
  expect([textOf(answer), codesOf(answer)]).toEqual(["It is 4.", ["revised"]]);
  expect(JSON.stringify([stream.chunks, await the.chat.read()])).not.toContain("It is 5");
  expect(answer.metadata.inputTokens).toBe(the.model.billed.input - before);
  expect(await storedParts(answer)).toContainEqual({ type: "check", outcome: "revised", draft: "It is 5." });
  expect((await the.audited("model.called"))[0].payload.cause).toBe("check");

  const [first, check] = the.model.requests.map(({ body }) => body);
  expect(check.messages.slice(0, -1)).toEqual([
    ...first.messages,
    { role: "assistant", content: "It is 5." },
  ]);
  expect(check).toMatchObject({ tools: first.tools, tool_choice: "none" });

  await the.set({ psi: false });
  expect(textOf(await the.chat.say("Again?"))).toBe("It is 5.");
  expect(turnsOf(the.model.requests.at(-1))).toEqual(["2 + 2?", "It is 4.", "Again?"]);
  expect(checks()).toHaveLength(1);
});

it("checks once a turn: neither a round of calls nor a sub-agent", async () => {
  answerThen(
    "<ok/>",
    byTask({
      Go: rounds({ text: "First. ", ...call("list_files") }, delegating("help"), "Done."),
      help: "Helped.",
    }),
  );
  const answer = await the.chat.say("Go");
  expect([textOf(answer), codesOf(answer), checks().length]).toEqual(["First. Done.", [], 1]);
  expect((await storedParts(answer)).at(-1)).toEqual({ type: "check", outcome: "kept" });
  expect((await the.get("/api/psi/state")).dimensions[10]).toMatchObject({
    bias: 0.3,
    energy: expect.closeTo(0.88, 2),
  });
});

it.each([
  ["fails", { status: 400 }, "the model failed"],
  ["breaks off", { text: "<revised>It is 4.</revised>", breaks: "drop" }, "the model failed"],
  ["runs out", { text: "<revised>It is", finishReason: "length" }, "no clear verdict"],
  ["only remarks", "Looks fine to me.", "no clear verdict"],
])("sends the draft, and says so, when the check %s", async (_, check, why) => {
  answerThen(check);
  const answer = await the.chat.say("2 + 2?");
  expect([textOf(answer), answer.metadata.outcome]).toEqual(["It is 5.", "done"]);
  expect(noticesOf(answer)).toMatchObject([{ code: "unchecked", text: expect.stringContaining(why) }]);
});

it("sends the draft when the budget does not cover the check", async () => {
  await the.set({ turnUsd: 0.05 });
  answerThen("<ok/>", { text: "It is 5.", usage: { prompt_tokens: 49_999, completion_tokens: 0 } });
  const answer = await the.chat.say("2 + 2?");
  expect([textOf(answer), checks()]).toEqual(["It is 5.", []]);
  expect(noticesOf(answer).at(-1).text).toContain("spending limit");
});

it.each([
  ["the check", () => answerThen({ breaks: "hang" }), 2],
  ["the draft", () => answerThen("<ok/>", { text: "It is 5.", breaks: "hang" }), 1],
])("keeps what was written when Stop comes in %s", async (_, script, requests) => {
  script();
  const stream = await the.chat.start("2 + 2?");
  await until(() => the.model.requests.length === requests);
  await new Promise((resolve) => setTimeout(resolve, 150));
  await the.chat.stop();
  const answer = await stream.finished;
  expect([textOf(answer), answer.metadata.outcome, codesOf(answer)]).toEqual([
    "It is 5.",
    "stopped",
    ["unchecked"],
  ]);
  expect(the.model.requests).toHaveLength(requests);
});

it("lets no draft out unchecked after a crash, and charges every call", async () => {
  const { open, opened } = gate();
  answerThen(() => (checks().length === 1 ? { hold: opened } : "<revised>It is 4.</revised>"));
  await the.chat.start("2 + 2?");
  await until(() => checks().length === 1);
  await takeOver(the.app, the.chat);
  const answer = await the.chat.settled();
  open();
  expect([textOf(answer), codesOf(answer)]).toEqual(["It is 4.", ["resumed", "revised"]]);
  const calls = await the.sql("select cost_micros from model_calls where turn_id = $1", [answer.id]);
  expect(calls).toHaveLength(4);
  expect(answer.metadata.costMicros).toBe(calls.reduce((sum, row) => sum + Number(row.cost_micros), 0));
});
