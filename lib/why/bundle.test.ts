import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { hashEvent } from "@/engine/audit/chain";
import { bundleDigest, bundleStatement } from "@/engine/why/bundle";
import { sha256 } from "@/lib/secrets/digest";
import { deriveInstanceKeys } from "@/lib/secrets/instance-keys";
import { call, rounds } from "@/tests/stand-ins/model";
import { openChat } from "@/tests/support/chat";
import { callThatAsks, withChatApp } from "@/tests/support/chat-app";
import { addSlot, setSettings } from "@/tests/support/configure";
import { query } from "@/tests/support/database";
import { openWhy, stepsIn } from "@/tests/support/why";
import { checkBundle } from "./check-bundle";

const the = withChatApp();
const KEY = "sk-a-key-that-is-saved-later-0123456789";
const sql = (text, values = []) => query(the.app.databaseUrl, text, values);
const whyOf = (answer, chat = the.chat) => openWhy(the.app, chat, answer);
const check = (bundle, key = undefined) => checkBundle(JSON.stringify(bundle), key);

async function refusalOf(why) {
  const response = await the.app.api(`${why.path}/bundle`);
  return `${response.status} ${(await response.json()).error?.message}`;
}

beforeAll(() => setSettings(the.app, { autoTitles: false }));

describe("a bundle", () => {
  let text: string;
  const edited = (edit) => {
    const bundle = JSON.parse(text);
    edit(bundle);
    return bundle;
  };
  function signedWith(keys, bundle) {
    const unsigned = { ...bundle, key: { id: keys.keyId, publicKey: keys.publicKey } };
    return { ...unsigned, signature: keys.sign(bundleStatement(bundleDigest(unsigned, sha256))) };
  }

  beforeAll(async () => {
    const [chat, other] = [openChat(the.app), openChat(the.app)];
    const script = rounds(callThatAsks(), "It said héllo 👋");
    the.model.script = (request) => (request.said === "Run it" ? script(request) : "A private reply");
    const answer = await chat.say("Run it");
    await other.say("A private question");
    await chat.decide({ approved: true });
    text = await whyOf(answer, chat).bundle();
  });

  it("verifies, and holds the events of another conversation without their content", () => {
    const { bundle, ownEvents, key } = checkBundle(text);
    expect([bundle.links.length - ownEvents, key.id]).toEqual([3, the.app.runtime.keys.keyId]);
    expect(text).not.toContain("A private");
    const others = bundle.links.filter(({ event }) => event.thread_id !== bundle.timeline.conversationId);
    expect(others.flatMap(({ salt, content }) => salt ?? content ?? [])).toEqual([]);
  });

  it("fails after any one value is changed, removed, added or moved", () => {
    const pathsIn = (value, path = []) =>
      value && typeof value === "object"
        ? Object.keys(value).flatMap((key) => [[...path, key], ...pathsIn(value[key], [...path, key])])
        : [];
    const tamperings = {
      change: (holder, key, value) => Object.assign(holder, { [key]: value }),
      nudge: (holder, key) => Object.assign(holder, { [key]: holder[key] + 1 }),
      erase: (holder, key) => Object.assign(holder, { [key]: null }),
      remove: (holder, key) => (Array.isArray(holder) ? holder.splice(key, 1) : delete holder[key]),
      add: (holder, key) =>
        Array.isArray(holder) ? holder.push(holder[key]) : Object.assign(holder, { added: 1 }),
      move: (holder, key) => Array.isArray(holder) && holder.push(...holder.splice(key, 1)),
    };
    const original = JSON.stringify(JSON.parse(text));
    const property = fc.property(
      fc.constantFrom(...pathsIn(JSON.parse(text))),
      fc.constantFrom(...Object.values(tamperings)),
      fc.jsonValue({ maxDepth: 1 }),
      (path, tamper, value) => {
        const holderIn = (bundle) => path.slice(0, -1).reduce((inner, key) => inner[key], bundle);
        const changed = JSON.stringify(edited((bundle) => tamper(holderIn(bundle), path.at(-1), value)));
        fc.pre(changed !== original);
        expect(() => checkBundle(changed)).toThrow(expect.objectContaining({ code: "invalid" }));
      },
    );
    fc.assert(property, { seed: 8, numRuns: 1000 });
  });

  it("says that it is cut off, wherever that happens", () => {
    const property = fc.property(fc.integer({ min: 40, max: text.length - 2 }), (length) => {
      expect(() => checkBundle(text.slice(0, length))).toThrow("It is cut off");
    });
    fc.assert(property, { seed: 8, numRuns: 300 });
  });

  const toolOf = (bundle) => stepsIn(bundle.timeline, "tool")[0];
  const modelOf = (bundle) => stepsIn(bundle.timeline, "model")[0];
  it.each([
    ["differ on the question", (b) => Object.assign(b.timeline.question[0], { text: "Do nothing" })],
    ["differ on the question", (b) => Object.assign(b.timeline, { question: [] })],
    ["differ on the answer", (b) => Object.assign(b.timeline, { answer: "No" })],
    ["differ on the arguments of run_command", (b) => Object.assign(toolOf(b).input, { command: "ls" })],
    ["differ on the result of run_command", (b) => Object.assign(toolOf(b), { output: "" })],
    ["differ on the checks", (b) => Object.assign(toolOf(b).approval, { status: "denied" })],
    ["differ on the checks", (b) => Object.assign(toolOf(b).approval, { reason: "None" })],
    ["differ on the checks", (b) => toolOf(b).sentinels.pop()],
    ["differ on the list of tool calls", (b) => b.timeline.steps.splice(2, 1)],
    ["differ on the cost", (b) => Object.assign(modelOf(b), { costMicros: 0 })],
    ["differ on the times, prompt sizes", (b) => Object.assign(modelOf(b).prompt.sizes, { tools: 1 })],
    [
      "differ on the times, prompt sizes",
      (b) => Object.assign(b.timeline.steps[0].guidance, { note: "Lie" }),
    ],
    ["differ on how the turn ended", (b) => b.links.pop()],
    ["is missing or out of order", (b) => b.links.splice(4, 1)],
    ["The content of event", (b) => Object.assign(b.links[0], { content: "{}" })],
  ])("cannot be made to say otherwise than its events, even with the key: %s", (problem, edit) => {
    expect(() => check(signedWith(the.app.runtime.keys, edited(edit)))).toThrow(problem);
  });

  it("shows a chain that was made anew, by its signature or else by its key", () => {
    const forged = edited((bundle) => {
      bundle.links[4].event.payload.model = "another";
      let previous = bundle.after.hash;
      for (const link of bundle.links) previous = link.hash = hashEvent(previous, link.event, sha256);
    });
    expect(() => check(forged)).toThrow("The signature does not fit");
    const { fingerprint } = checkBundle(text).key;
    const resigned = signedWith(deriveInstanceKeys("another secret"), forged);
    expect(check(resigned).key.fingerprint).not.toBe(fingerprint);
    expect(() => check(resigned, fingerprint)).toThrow("another key than the one required");
    expect(checkBundle(text, fingerprint).valid).toBe(true);
  });

  it.each([
    ["It is empty", () => " \n"],
    ["It is not JSON", () => "<!doctype html>"],
    ["It is not an a0p bundle", () => '{"error":{"code":"unauthenticated"}}'],
    ["It is not an a0p bundle", () => "null"],
    ["needs a newer a0p", () => text.replace('"version": 1', '"version": 2')],
    ["Its JSON is damaged", () => text.replace('"version": 1,', '"version": 1')],
    ["the same field twice", () => text.replace('"answer":', '"answer": "No", "answer":')],
    ["differ on the answer", () => text.replace('"answer": "', `"answer": "${'\\":'.repeat(3_000_000)}`)],
    ["too large", () => text.replace('"version": 1', '"version": 1, "n": 1e999')],
    ["nests more than", () => text.replace('"version": 1', `"n": ${"[".repeat(9999)}${"]".repeat(9999)}`)],
  ])("names what is wrong with a file: %s", (problem, file) => {
    expect(() => checkBundle(file())).toThrow(problem);
  });
});

it("spans the thousands of events that came while a turn waited", async () => {
  the.model.script = rounds(callThatAsks(), "Done.");
  const why = whyOf(await the.chat.say("Go"));
  const [{ id }] = await sql("select id from users");
  await the.app.runtime.database.change(id, (change) => {
    const draft = { type: "turn", action: "message.accepted", actor: "user", conversationId: "other" };
    for (let n = 0; n < 2500; n++) change.audit({ ...draft, content: { text: "Private words" } });
  });
  await the.chat.decide({ approved: true });
  const text = await why.bundle();
  const { bundle, ownEvents, onlySigned } = checkBundle(text);
  expect([bundle.links.length - ownEvents, onlySigned]).toEqual([2500, []]);
  expect(text).not.toContain("Private words");
});

it("leaves out words that have since become a key, even the half of it in the call's summary", async () => {
  the.model.script = rounds(
    call("run_command", { command: `echo ${"x".repeat(85)} ${KEY}` }),
    `It is ${KEY}`,
  );
  const why = whyOf(await the.chat.say("Go"));
  expect(await why.bundle()).toContain(KEY);
  await addSlot(the.app, "later", the.model, { apiKey: KEY });
  const text = await why.bundle();
  expect(text + JSON.stringify(await why.timeline())).not.toContain(KEY.slice(0, 10));
  expect(checkBundle(text).onlySigned).toEqual(
    expect.arrayContaining(["the arguments of run_command", "the answer"]),
  );
});

it("says what rests on the signature alone once content is erased", async () => {
  const why = whyOf(await the.chat.say("Go"));
  await sql("update audit_events set salt = null, content = null where conversation_id = $1", [the.chat.id]);
  expect((await why.checked()).onlySigned).toEqual(expect.arrayContaining(["the question", "the answer"]));
});

it("is gone with its conversation, and knows nothing of that one when its ids are used again", async () => {
  const why = whyOf(await the.chat.say("Before", { messageId: "same" }));
  await the.app.api(`/api/chat/${the.chat.id}`, { method: "DELETE" });
  expect(await refusalOf(why)).toMatch(/^404/);
  const again = await whyOf(await the.chat.say("After", { messageId: "same" })).checked();
  expect([again.bundle.links.length, again.onlySigned]).toEqual([3, []]);
});

it("is not signed for an answer, or a later event, that was changed in the database", async () => {
  const answer = await the.chat.say("Go");
  const why = whyOf(answer);
  const swap = (from, to) =>
    sql("update entries set parts = replace(parts::text, $2, $3)::json where id = $1", [answer.id, from, to]);
  await swap('"window":200000', '"window":100000');
  expect(await refusalOf(why)).toMatch(/^409 .* differ on the times, prompt sizes/);
  await swap('"window":100000', '"window":200000');

  await why.bundle();
  const rename = (from, to) =>
    sql("update audit_events set event = replace(event::text, $2, $3)::json where conversation_id = $1", [
      the.chat.id,
      from,
      to,
    ]);
  await rename("bundle.exported", "bundle.imported");
  expect(await refusalOf(why)).toMatch(/^409 .* Event \d+ was changed/);
  await rename("bundle.imported", "bundle.exported");
});
