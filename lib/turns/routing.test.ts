import { beforeAll, beforeEach, expect, it } from "vitest";
import { call, rounds } from "@/tests/stand-ins/model";
import { noticesOf, textOf, until } from "@/tests/support/chat";
import { codesOf, withChatApp } from "@/tests/support/chat-app";
import { addSlot, setSettings } from "@/tests/support/configure";
import { query } from "@/tests/support/database";

const the = withChatApp();
const set = (json) => setSettings(the.app, json);
const modelsAsked = () => the.model.requests.map(({ body }) => body.model);
const byModel = (scripts) => (request) => {
  const script = scripts[request.body.model] ?? `From ${request.body.model}.`;
  return typeof script === "function" ? script(request) : script;
};
const BUSY = { status: 503, text: "Overloaded", headers: { "retry-after": "0" } };

beforeAll(() => Promise.all(["b", "c"].map((slot) => addSlot(the.app, slot, the.model))));
beforeEach(() => query(the.app.databaseUrl, "truncate settings"));

it("falls back on nothing unless the user has chosen a chain", async () => {
  the.model.script = byModel({ "stand-in": BUSY });
  expect((await the.chat.say("hi")).metadata.outcome).toBe("failed");
  expect(modelsAsked()).toEqual(Array(3).fill("stand-in"));
});

it("retries, then goes along the chain, says why, and stays there for the turn", async () => {
  await set({ fallbackSlots: ["b", "c"] });
  the.model.script = byModel({
    "stand-in": BUSY,
    b: { status: 401 },
    c: rounds(call("list_files"), "From c."),
  });
  const answer = await the.chat.say("hi");
  expect([textOf(answer), answer.metadata.slot]).toEqual(["From c.", "c"]);
  expect(modelsAsked()).toEqual(["stand-in", "stand-in", "stand-in", "b", "c", "c"]);
  expect(noticesOf(answer).map(({ text }) => text)).toEqual([
    expect.stringContaining("asked again"),
    expect.stringMatching(/\(Overloaded\), so b \(slot b\) was asked instead/),
    expect.stringMatching(/did not accept its API key.*so c \(slot c\) was asked instead/),
  ]);

  the.model.script = byModel({});
  expect((await the.chat.say("and now")).metadata.slot).toBe("a");
});

it("fails with the last reason when the whole chain does, and does not repeat words on another model", async () => {
  await set({ fallbackSlots: ["b"] });
  the.model.script = byModel({ "stand-in": { status: 404 }, b: { status: 402 } });
  expect(codesOf(await the.chat.say("hi"))).toEqual(["fallback", "out_of_quota"]);
  the.model.script = byModel({ "stand-in": { text: "Half ", breaks: "drop" } });
  expect(codesOf(await the.chat.say("hi"))).toEqual(["transient"]);
});

it("gives up on a silent stream", async () => {
  await set({ silenceSeconds: 1 });
  the.model.script = () => (the.model.requests.length === 1 ? { breaks: "hang" } : "Here.");
  const answer = await the.chat.say("hi");
  expect([textOf(answer), codesOf(answer), answer.metadata.estimated]).toEqual(["Here.", ["retried"], true]);
});

it("uses a slot for each purpose", async () => {
  await set({ chatSlot: "b", utilitySlot: "c", backgroundSlot: "a" });
  the.model.plainRequests.length = 0;
  the.model.script = byModel({ b: rounds(call("delegate", { task: "Look around." }), "Done.") });
  await the.chat.say("a purpose");
  expect(modelsAsked()).toEqual(["b", "stand-in", "b"]);
  const title = await until(() => the.model.plainRequests.find(({ said }) => said === "a purpose"));
  expect(title.body.model).toBe("c");
});

it("gives a simple request to the cheaper slot, until it needs a tool", async () => {
  await set({ simpleSlot: "b" });
  the.model.script = byModel({ b: ({ said }) => (said === "any files?" ? call("list_files") : "Hello.") });
  expect(codesOf(await the.chat.say("hello"))).toEqual(["simple_request"]);
  await the.chat.say("Write me a poem.");
  await the.chat.say("any files?");
  expect(modelsAsked()).toEqual(["b", "stand-in", "b", "stand-in"]);
});

it("refuses a setting that names no ready slot", async () => {
  await expect(set({ fallbackSlots: ["b", "zz"] })).rejects.toThrow('\\"zz\\" is not one of a, b, c');
  await expect(set({ protectedTools: ["nothing"] })).rejects.toThrow("is not one of");
});
