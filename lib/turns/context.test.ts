import { countTokens } from "gpt-tokenizer";
import { beforeAll, beforeEach, expect, it } from "vitest";
import { call, rounds } from "@/tests/stand-ins/model";
import { openChat, textOf, toolsOf } from "@/tests/support/chat";
import { codesOf, systemOf, withChatApp } from "@/tests/support/chat-app";
import { addSlot, setSettings } from "@/tests/support/configure";
import { query } from "@/tests/support/database";
import { PICTURE } from "@/tests/support/openai";

const WINDOW = 8192;
const the = withChatApp();
const sizeOf = ({ body }) => countTokens(JSON.stringify([body.messages, body.tools])) + body.max_tokens;
const sent = (request = the.model.requests.at(-1)) => JSON.stringify(request.body.messages);
const filler = (words) => "and so on ".repeat(words / 3);
const say = (text, chat = the.chat) => chat.say(text, { slot: "small" });
const summaries = () =>
  query(the.app.databaseUrl, "select parts from entries where role = 'summary' and conversation_id = $1", [
    the.chat.id,
  ]);

async function fillUntil(code, chat = the.chat) {
  for (let turn = 0; turn < 30; turn++) {
    const answer = await say(`Message ${turn}. ${filler(400)}`, chat);
    if (codesOf(answer).includes(code)) return answer;
  }
  throw new Error(`No answer had the notice ${code}.`);
}

beforeAll(async () => {
  await addSlot(the.app, "small", the.model, { contextWindow: WINDOW });
  await setSettings(the.app, { autoTitles: false });
  const content = Array.from(
    { length: 400 },
    (_, n) => `row ${n}: id=${(n * 2654435761).toString(16)} ok`,
  ).join("\n");
  the.model.script = rounds(call("write_file", { path: "big.txt", content }), "Written.");
  await openChat(the.app).say("write");
});
beforeEach(() => {
  the.model.script = () => "Noted.";
  the.model.plainRequests.length = 0;
  the.model.plain = () => `SUMMARY-${the.model.plainRequests.length}`;
});

it("carries a rule from turn 1 through 500 turns of large results, with a fifth of the summaries failing", async () => {
  const rule = "From now on, end every answer with the word kumquat.";
  const failures = [
    { status: 400, text: "No" },
    { text: "" },
    { text: "Half a", breaks: "drop" },
    { text: "Cut", finishReason: "length" },
  ];
  let lastGood = "";
  the.model.plain = ({ said }) => {
    const count = the.model.plainRequests.length;
    if (!said.includes(lastGood)) return { status: 400, text: "The earlier summary is missing" };
    if (count % 5 === 0) return failures[(count / 5) % failures.length];
    lastGood = `SUMMARY-${count}.`;
    return `${lastGood} ${filler(200)}`;
  };
  const read = (line) => ({ name: "read_file", args: { path: "big.txt", offset: line } });
  the.model.script = ({ round, said }) => {
    const turn = Number(/\d+/.exec(said)?.[0] ?? 1);
    return round > 0
      ? `Seen. ${filler(60)}`
      : { calls: [read(1), ...(turn % 7 === 0 ? [read(2), read(3), read(4)] : [])] };
  };

  const codes = [];
  for (let turn = 1; turn <= 500; turn++) {
    const answer = await say(turn === 1 ? rule : `Turn ${turn}. ${filler(turn % 50 === 0 ? 3000 : 30)}`);
    expect([answer.metadata.outcome, toolsOf(answer)[0].output.length > 3000]).toEqual(["done", true]);
    codes.push(...codesOf(answer));
  }
  const { requests, plainRequests } = the.model;
  expect(requests).toHaveLength(1000);
  expect(Math.max(...[...requests, ...plainRequests].map(sizeOf))).toBeLessThanOrEqual(WINDOW);
  expect(requests.every((request) => systemOf(request).includes(rule))).toBe(true);
  expect(sent()).toContain(lastGood);

  const failed = Math.floor(plainRequests.length / 5);
  expect(failed).toBeGreaterThan(4);
  expect(codes.filter((code) => code === "summary_failed")).toHaveLength(failed);
  expect(await summaries()).toHaveLength(plainRequests.length - failed);
  expect((await the.chat.read()).messages).toHaveLength(1000);
}, 180_000);

it("stores nothing when a summary fails, and covers the same messages at the next turn", async () => {
  the.model.plain = () => ({ status: 400 });
  expect(codesOf(await fillUntil("summary_failed"))).toEqual(["summary_failed", "context_trimmed"]);
  expect(await summaries()).toEqual([]);

  the.model.plain = () => "All of it.";
  expect(codesOf(await say(`Next. ${filler(400)}`))).toEqual(["summarised"]);
  expect(the.model.plainRequests[1].said).toContain("Message 0.");
  expect(sent()).toContain("All of it.");
  expect(sent()).not.toContain("Message 0.");
});

it("shares a summary between processes, and leaves it off a branch that forks before it", async () => {
  const other = openChat(await the.app.another(), { id: the.chat.id });
  for (let turn = 0; turn < 7; turn++) await say("Short.");
  await fillUntil("summarised", other);
  const made = the.model.plainRequests.length;
  await say("Back here.");
  expect(sent()).toContain(`SUMMARY-${made}`);
  expect(the.model.plainRequests).toHaveLength(made);

  const messageId = (await the.chat.read()).messages[3].id;
  await (
    await the.app.api("/api/chat", { json: { id: the.chat.id, trigger: "regenerate-message", messageId } })
  ).text();
  expect(sent()).not.toContain("SUMMARY");
  expect(the.model.requests.at(-1).body.messages).toHaveLength(4);
});

it("lets the model read pruned output again, and prunes no protected tool's", async () => {
  const readAgain = ({ body, round }) => {
    const args = /Pruned.*read_output (\{.*\})/.exec(
      body.messages.find(({ role }) => role === "tool").content,
    );
    return round > 0 || !args ? "Done." : call("read_output", JSON.parse(args[1]));
  };
  for (const protectedTools of [[], ["list_files"]]) {
    await setSettings(the.app, { protectedTools });
    const chat = openChat(the.app);
    const names = Array.from({ length: 12 }, (_, n) => ({
      name: "write_file",
      args: { path: `many/a-file-with-a-long-name-${n}`, content: "" },
    }));
    the.model.script = rounds({ calls: names }, "Made.");
    await openChat(the.app).say("make");
    the.model.script = rounds(call("list_files", { path: "many" }), "Listed.");
    const listed = toolsOf(await say("list", chat))[0].output;
    the.model.script = rounds(call("read_file", { path: "big.txt" }), "Read.");
    for (const _ of [1, 2]) await say("read", chat);
    the.model.script = readAgain;
    const again = toolsOf(await say("again", chat));
    expect(again.map(({ output }) => output)).toEqual(protectedTools.length > 0 ? [] : [listed]);
  }
});

it("shortens a message that is too long for the window, and lets the model page through it", async () => {
  const id = crypto.randomUUID();
  the.model.script = rounds(call("read_output", { id, offset: 15_000 }), "Found.");
  const answer = await the.chat.say(`Start. ${filler(4500)}NEEDLE ${filler(4500)} End.`, {
    slot: "small",
    messageId: id,
  });
  expect(codesOf(answer)).toEqual(["context_clipped"]);
  expect(the.model.requests[0].said).toMatch(new RegExp(`^Start\\.[^N]*${id}[^N]*End\\.$`));
  expect(the.model.requests[1].results[0]).toContain("NEEDLE");
  expect(Math.max(...the.model.requests.map(sizeOf))).toBeLessThanOrEqual(WINDOW);
});

it("shrinks and retries when the provider's window is smaller than a0p was told, and remembers it", async () => {
  const refused = [];
  const within = (reply) => (request) => {
    if (sizeOf(request) - request.body.max_tokens <= 6000) return reply;
    refused.push(request);
    return { status: 400, text: "This model's maximum context length is 6000 tokens." };
  };
  the.model.script = within("Fine.");
  the.model.plain = within("So far.");
  const codes = [];
  for (let turn = 0; turn < 30; turn++) {
    const answer = await the.chat.say(filler(600));
    expect(textOf(answer)).toBe("Fine.");
    codes.push(...codesOf(answer));
  }
  expect(refused).toHaveLength(1);
  expect(new Set(codes)).toEqual(new Set(["context_shrunk", "summarised"]));
});

it("asks for a summary of less when the slot that writes it finds the request too long", async () => {
  await setSettings(the.app, { utilitySlot: "a" });
  the.model.plain = ({ said }) =>
    said.length > 6500
      ? { status: 400, text: "This model's maximum context length is 2000 tokens." }
      : "Gist.";
  const codes = [];
  for (let turn = 0; turn < 12; turn++) codes.push(...codesOf(await say(filler(400))));
  await setSettings(the.app, { utilitySlot: null });
  expect(new Set(codes)).toEqual(new Set(["context_shrunk", "summarised"]));
});

it("does not take an attachment that was too large for a sign of a small window", async () => {
  the.model.script = (request) =>
    sent(request).includes("image_url") ? { status: 413, text: "Request too large" } : "Fine.";
  const picture = { type: "file", filename: "scan.png", mediaType: "image/png", url: PICTURE };
  const first = await the.chat.say("", { parts: [{ type: "text", text: "Look." }, picture] });
  expect(textOf(first)).toBe("Fine.");

  the.model.script = () => "Fine.";
  expect(codesOf(await the.chat.say(filler(6000)))).toEqual([]);
});

it("summarises a history that fits the window, before it grows past what a turn reads back", async () => {
  the.model.plain = ({ said }) => (said.includes("kumquat") ? "It began with a kumquat." : "No idea.");
  await the.chat.say("Remember the kumquat.");
  const codes = [];
  for (let turn = 0; turn < 12; turn++) {
    const { id } = await the.chat.say("Go on.");
    // As much as a few sub-agents store, none of which is in a prompt.
    const bulk = JSON.stringify([{ type: "source", url: "x".repeat(450_000) }]);
    const grown = "update entries set parts = (parts::jsonb || $2::jsonb)::json where id = $1";
    await query(the.app.databaseUrl, grown, [id, bulk]);
    codes.push(...codesOf(await the.chat.say("And?")));
  }
  expect(new Set(codes)).toEqual(new Set(["summarised"]));
  expect(sent()).toContain("kumquat");
});

it("says so, and sends nothing, when the standing rules alone do not fit", async () => {
  await setSettings(the.app, { instructions: "規".repeat(4000) });
  const answer = await say("hi");
  await setSettings(the.app, { instructions: "" });
  expect([codesOf(answer), the.model.requests]).toEqual([["context_overflow"], []]);
});

it("shows how full the window is, by the provider's count", async () => {
  the.model.script = () => ({ text: "Yes.", usage: { prompt_tokens: 1500, completion_tokens: 20 } });
  expect((await say("hi")).metadata.context).toEqual({ usedTokens: 1520, windowTokens: WINDOW });
});
