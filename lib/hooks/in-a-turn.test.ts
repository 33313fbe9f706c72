import { describe, expect, it } from "vitest";
import { HOOK_POINT_NAMES } from "@/engine/hooks/hook";
import { sampleData } from "@/engine/hooks/samples";
import { call, rounds } from "@/tests/stand-ins/model";
import { agentsOf, byTask, delegating, takeOver } from "@/tests/support/agents";
import { noticesOf, textOf, toolsOf, until } from "@/tests/support/chat";
import { callThatAsks, gate, systemOf } from "@/tests/support/chat-app";
import { query } from "@/tests/support/database";
import { MODEL_KEY, withHooksApp } from "@/tests/support/hooks-app";

const the = withHooksApp();
const report = ({ results }) => results.join(" | ");
const run = (command) => call("run_command", { command });
const amend = (change) => ({ action: "amend", ...change });
const broken = (response) => response.writeHead(503).end();
const never = () => new Promise(() => {});
const points = () => the.webhook.deliveries.map(({ type }) => type);
const prompts = () =>
  JSON.stringify([...the.model.requests, ...the.model.plainRequests].map(({ body }) => body));
const texts = (answer) => noticesOf(answer).map(({ text }) => text);

it("is asked at every point in order, signed, with the fields that a test sends", async () => {
  await the.addHook(HOOK_POINT_NAMES);
  the.model.script = rounds(call("list_files"), "Done.");
  const answer = await the.chat.say("hi");
  expect([textOf(answer), noticesOf(answer)]).toEqual(["Done.", []]);
  expect(points()).toEqual([...HOOK_POINT_NAMES, "before_generate", "after_generate"]);
  expect(new Set(the.webhook.deliveries.map(({ id }) => id)).size).toBe(7);
  for (const { type, data } of the.webhook.deliveries) {
    expect(["test", ...Object.keys(data)].sort()).toEqual(Object.keys(sampleData(type)).sort());
    expect(data).toMatchObject({ conversationId: the.chat.id, turnId: answer.id, agent: null });
  }
});

it("is sent no key, and no hook's secret", async () => {
  const { secret } = await the.addHook(HOOK_POINT_NAMES);
  the.model.script = rounds({ text: MODEL_KEY, ...run(`echo ${MODEL_KEY}`) }, run(`echo ${secret}`), "Done.");
  await the.chat.say(`hi ${secret}`);
  const sent = JSON.stringify(the.webhook.deliveries);
  expect([sent.includes(MODEL_KEY), sent.includes(secret), sent.includes("[secret removed]")]).toEqual([
    false,
    false,
    true,
  ]);
});

describe("before the turn", () => {
  it("words that were taken out cannot be had back with read_output", async () => {
    await the.addHook(["before_turn"]);
    the.webhook.answer = ({ data }) => amend({ message: data.message.replace("card 4111", "card ****") });
    const messageId = crypto.randomUUID();
    the.model.script = rounds(call("read_output", { id: messageId }), report);
    expect(textOf(await the.chat.say("Use card 4111.", { messageId }))).toContain("Use card ****.");
    expect(prompts()).not.toContain("card 4111");
  });

  it("a rewrite reaches the next hook and every later prompt, and the user's own words stay", async () => {
    await the.addHook(["before_turn"], { name: "Mask" });
    const second = await the.addHook(["before_turn"], { name: "Facts" });
    the.webhook.answer = ({ path, data }) =>
      amend(
        path === "/Mask" ? { message: data.message.replace("4111", "****") } : { context: "It is Friday." },
      );
    const answer = await the.chat.say("From now on use card 4111.");
    expect(the.model.requests[0].said).toMatch(/^From now on use card \*{4}\.\n.*\nIt is Friday\.$/);
    expect(systemOf(the.model.requests[0])).not.toContain("Friday");
    expect(the.webhook.deliveries[1].data.message).toBe("From now on use card ****.");
    expect(texts(answer)).toEqual(
      expect.arrayContaining([
        "The hook “Mask” rewrote the message for the model.",
        "The hook “Facts” added context for the model.",
      ]),
    );
    expect(
      (await the.audit()).find(({ event }) => event.payload.action === "hook.amended").event.refs,
    ).toContain(second.id);

    expect((await the.chat.read()).pins).toEqual([]);
    await until(() => the.model.plainRequests.length > 0);
    await query(the.app.databaseUrl, "delete from hooks");
    await the.chat.say("again");
    expect(prompts()).not.toContain("4111");
    expect(textOf((await the.chat.read()).messages[0])).toBe("From now on use card 4111.");
  });

  it("a blocked message reaches no model, then or later", async () => {
    await the.addHook(["before_turn"]);
    the.webhook.answer = ({ data }) =>
      data.message.includes("taboo") ? { action: "block", reason: "Not that." } : "";
    const answer = await the.chat.say("a taboo");
    expect(answer.metadata.outcome).toBe("failed");
    expect(noticesOf(answer)).toEqual([
      { level: "error", code: "hook_blocked", text: "The hook “Guard” blocked this message: Not that." },
    ]);
    expect(textOf(await the.chat.say("hello"))).toBe("Re: hello");
    expect(prompts()).not.toContain("taboo");
  });

  it("a failure blocks, and the message is put to the hook again with the next one", async () => {
    await the.addHook(["before_turn"]);
    the.webhook.answer = () => broken;
    expect(texts(await the.chat.say("first"))).toEqual([
      "The hook “Guard” failed, so this message was blocked: It answered with HTTP 503.",
    ]);
    expect(the.model.requests).toEqual([]);
    the.webhook.answer = ({ data }) => amend({ message: data.message.toUpperCase() });
    expect(textOf(await the.chat.say("second"))).toBe("Re: FIRST\n\nSECOND");
    expect(prompts()).not.toContain('"first"');
  });

  it("silence blocks after 5 s", { timeout: 15_000 }, async () => {
    await the.addHook(["before_turn"]);
    the.webhook.answer = never;
    expect(texts(await the.chat.say("hi"))).toEqual([expect.stringContaining("did not answer within 5 s")]);
  });

  it("Stop does not wait for it, and is no failure of the hook's", async () => {
    await the.addHook(["before_turn"]);
    the.webhook.answer = never;
    const heard = await the.chat.start("hi");
    await until(() => points().length > 0);
    await the.chat.stop();
    const answer = await heard.finished;
    expect([answer.metadata.outcome, noticesOf(answer)]).toEqual(["stopped", []]);
  });
});

it("before generating, context holds for one round, and a block ends the turn", async () => {
  await the.addHook(["before_generate"]);
  the.webhook.answer = ({ data }) => [amend({ context: "Hurry." }), "", { action: "block" }][data.round - 1];
  the.model.script = ({ round }) => run(`echo step${round}`);
  const answer = await the.chat.say("hi");
  expect(the.model.requests.map(({ said }) => said.includes("Hurry."))).toEqual([true, false]);
  expect(the.webhook.deliveries[2].data.results).toMatchObject([
    { output: expect.stringContaining("step1") },
  ]);
  expect([answer.metadata.outcome, texts(answer).at(-1)]).toEqual([
    "failed",
    "The hook “Guard” blocked the model's next step.",
  ]);
});

describe("after generating", () => {
  it.each([
    [amend({ text: "It is hidden." }), "It is hidden.", "hook_amended"],
    [{ action: "block" }, "", "hook_blocked"],
  ])("holds the text back, so that nobody sees what %j takes out", async (reply, shown, code) => {
    await the.addHook(["after_generate"]);
    const { open, opened } = gate();
    the.webhook.answer = () => opened.then(() => reply);
    the.model.script = () => "It is swordfish.";
    const heard = await the.chat.start("hi");
    await until(() => points().length > 0);
    const meanwhile = await the.chat.read();
    open();
    const answer = await heard.finished;
    expect([textOf(answer), noticesOf(answer)[0].code, answer.metadata.outcome]).toEqual([
      shown,
      code,
      "done",
    ]);
    expect(answer.metadata.outputTokens).toBeGreaterThan(0);
    await the.chat.say("again");
    expect(
      JSON.stringify([meanwhile, heard.chunks, await the.chat.read(), await the.audit()]) + prompts(),
    ).not.toContain("swordfish");
  });

  it("a failure changes nothing", async () => {
    await the.addHook(["after_generate"]);
    the.webhook.answer = () => broken;
    const answer = await the.chat.say("hi");
    expect([textOf(answer), noticesOf(answer)]).toMatchObject([
      "Re: hi",
      [{ level: "hmmm", code: "hook_failed" }],
    ]);
  });

  it("a hook at another point holds nothing back", async () => {
    await the.addHook(["before_generate", "after_tool"]);
    the.model.script = () => ({ text: "Half ", breaks: "hang" });
    const heard = await the.chat.start("hi");
    await until(() => textOf(heard.message) === "Half ");
    await the.chat.stop();
    expect(textOf(await heard.finished)).toBe("Half ");
  });

  it("a takeover while it is asked does not let the text past it", async () => {
    await the.addHook(["before_turn", "before_generate", "after_generate"]);
    const { open, opened } = gate();
    the.model.script = () => ({ text: "Plain.", usage: { prompt_tokens: 100, completion_tokens: 7 } });
    // Only the holder that is about to be replaced is told to let it through.
    the.webhook.answer = () => ["", "", opened, amend({ text: "Hidden." })][points().length - 1];
    await the.chat.start("hi");
    await until(() => points().length === 3);
    await takeOver(the.app, the.chat);
    open();
    const answer = await the.chat.settled();
    expect(textOf(answer)).toBe("Hidden.");
    expect(answer.metadata.outputTokens).toBe(2 * 7);
    expect(points()).toEqual(["before_turn", "before_generate", "after_generate", "after_generate"]);
  });
});

describe("before a tool", () => {
  it.each([
    [{ action: "block", reason: "No shell." }, "blocked “Run touch made”: No shell."],
    [broken, "failed, so “Run touch made” was blocked: It answered with HTTP 503."],
  ])("a block or a failure keeps the call from running, for the chosen tools only", async (reply, told) => {
    await the.addHook(["before_tool"], { tools: ["run_command"] });
    the.webhook.answer = () => reply;
    the.model.script = rounds(run("touch made"), call("list_files"), "Done.");
    const answer = await the.chat.say("hi");
    expect(texts(answer)).toEqual([`The hook “Guard” ${told}`]);
    expect(the.model.requests[2].results).toEqual([
      `Not run. The hook “Guard” ${told}`,
      expect.not.stringContaining("made"),
    ]);
    expect(points()).toHaveLength(1);
  });

  it("amended arguments are what is approved and run, and the hook is asked once", async () => {
    await the.addHook(["before_tool"]);
    const input = callThatAsks("amended").calls[0].args;
    the.webhook.answer = () => amend({ input });
    the.model.script = rounds(run("echo original"), report);
    expect(toolsOf(await the.chat.say("hi"))).toMatchObject([
      { state: "approval-requested", input, title: "Run echo amended" },
    ]);
    expect((await the.chat.approval()).input).toEqual(input);
    expect(textOf(await the.chat.decide({ approved: true }))).toContain("amended");
    expect(points()).toHaveLength(1);
  });

  it.each([
    [{ address: 1 }, "The arguments are invalid"],
    [{ url: "file:///notes" }, "Only a whole web address"],
  ])("amended arguments %j meet the checks again", async (input, told) => {
    await the.addHook(["before_tool"]);
    the.webhook.answer = () => amend({ input });
    the.model.script = rounds(call("fetch_url", { url: the.webhook.url }), report);
    expect(textOf(await the.chat.say("hi"))).toContain(told);
  });

  it("after a takeover only the hook that had not answered is asked, under the same id", async () => {
    await the.addHook(["before_tool"], { name: "First" });
    await the.addHook(["before_tool"], { name: "Second" });
    the.webhook.answer = ({ data }) =>
      points().length === 2 ? never() : amend({ input: { command: `${data.input.command}x` } });
    the.model.script = rounds(run("echo -"), report);
    await the.chat.start("hi");
    await until(() => points().length === 2);
    await takeOver(the.app, the.chat);
    expect(textOf(await the.chat.settled())).toMatch(/-xx\b/);
    const [first, second, again] = the.webhook.deliveries;
    expect([first.path, again.path, again.id, points().length]).toEqual(["/First", "/Second", second.id, 3]);
  });

  it("a blocked call that is made over and over ends the turn in words", async () => {
    await the.addHook(["before_tool"]);
    the.webhook.answer = () => ({ action: "block" });
    the.model.script = ({ declared }) => (declared.length ? run("true") : "I am blocked.");
    const answer = await the.chat.say("hi");
    expect(noticesOf(answer).map(({ code }) => code)).toEqual([...Array(3).fill("hook_blocked"), "loop"]);
  });
});

describe("after a tool", () => {
  const long = run("seq 3000; echo sword$(echo fish); seq 3001 6000");

  it("sees the whole output, and replaces it for the model and in the store", async () => {
    await the.addHook(["after_tool"]);
    the.webhook.answer = ({ data }) => amend({ output: data.output.replace("swordfish", "[removed]") });
    the.model.script = rounds(long, "Done.");
    const answer = await the.chat.say("hi");
    const [{ text }] = await query(
      the.app.databaseUrl,
      "select text from tool_outputs where conversation_id = $1",
      [the.chat.id],
    );
    expect(text).toContain("3000\n[removed]\n3001");
    expect(toolsOf(answer)[0].output.length).toBeLessThanOrEqual(4000);
    expect(noticesOf(answer)).toMatchObject([{ code: "hook_amended" }]);
  });

  it.each([
    [{ action: "block" }, "The call ran. The hook “Guard” withheld the result of “Run echo $((6*7))”."],
    [broken, expect.stringContaining("42")],
  ])("a block withholds it, and a failure changes nothing", async (reply, told) => {
    await the.addHook(["after_tool"]);
    the.webhook.answer = () => reply;
    the.model.script = rounds(run("echo $((6*7))"), report);
    const answer = await the.chat.say("hi");
    expect([textOf(answer), noticesOf(answer).length]).toEqual([told, 1]);
  });
});

it("applies to sub-agents, and says which", async () => {
  await the.addHook(HOOK_POINT_NAMES);
  the.webhook.answer = ({ type, data }) => (type === "before_tool" && data.agent ? { action: "block" } : "");
  the.model.script = byTask({ go: rounds(delegating("work"), report), work: rounds(run("true"), report) });
  const answer = await the.chat.say("go");
  expect(textOf(answer)).toBe("Not run. The hook “Guard” blocked “Run true”.");
  expect(agentsOf(answer)[0].notices).toMatchObject([{ code: "hook_blocked" }]);
  const nested = the.webhook.deliveries.filter(({ data }) => data.agent);
  expect(nested[0]).toMatchObject({
    type: "before_turn",
    data: { agent: { callId: toolsOf(answer)[0].toolCallId, depth: 1 } },
  });
  expect(nested).toHaveLength(6);
  expect(new Set(the.webhook.deliveries.map(({ id }) => id)).size).toBe(13);
});
