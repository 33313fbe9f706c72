import { describe, expect, it } from "vitest";
import { noticesOf, readAnswer } from "@/tests/support/chat";
import { systemOf, withChatApp } from "@/tests/support/chat-app";

const the = withChatApp();
const FRENCH = "From now on, answer in French.";
const pins = (options = {}, rest = "") => the.app.api(`/api/chat/${the.chat.id}/pins${rest}`, options);
const listed = async () => (await (await pins()).json()).pins;
const lastSystem = () => systemOf(the.model.requests.at(-1));

describe("pinned rules", () => {
  it("are in the prompt from their own turn on, until they are unpinned", async () => {
    await the.chat.say(`Hello. ${FRENCH} What is two and two?`, { messageId: "m1" });
    await the.chat.say(FRENCH);
    expect(the.model.requests.map((request) => systemOf(request).includes(`- ${FRENCH}\n`))).toEqual([
      true,
      true,
    ]);
    const [pin] = await listed();
    expect((await the.chat.read()).pins).toEqual([
      { id: pin.id, text: FRENCH, messageId: "m1", active: true },
    ]);

    await pins({ method: "DELETE" }, `/${pin.id}`);
    await the.chat.say("more");
    expect(lastSystem()).not.toContain("French");
  });

  it("hold only on branches through their message, and a typed one on all", async () => {
    await the.chat.say(FRENCH, { messageId: "m1" });
    await pins({ json: { text: "Be brief." } });
    const message = { id: "m1b", parts: [{ type: "text", text: "From now on, answer in Dutch." }] };
    await readAnswer(await the.app.api("/api/chat", { json: { id: the.chat.id, messageId: "m1", message } }))
      .finished;
    expect(lastSystem().match(/French|Dutch|Be brief/g)).toEqual(["Be brief", "Dutch"]);

    await the.app.api(`/api/chat/${the.chat.id}/branch`, { json: { messageId: "m1" } });
    await the.chat.say("more");
    expect(lastSystem().match(/French|Dutch|Be brief/g)).toEqual(["French", "Be brief"]);
  });

  it("put a rule that is said again after the one that overrode it", async () => {
    for (const text of [FRENCH, "From now on, answer in Dutch.", FRENCH]) await the.chat.say(text);
    expect(lastSystem().match(/French|Dutch/g)).toEqual(["Dutch", "French"]);
  });

  it("never come from an attachment or an answer", async () => {
    the.model.script = () => FRENCH;
    const file = { type: "file", filename: "a.txt", url: `data:text/plain;base64,${btoa(FRENCH)}` };
    const answer = await the.chat.say("", { messageId: "m1", parts: [file] });
    for (const messageId of [answer.id, "m1"]) expect((await pins({ json: { messageId } })).status).toBe(422);
    expect(await listed()).toEqual([]);
  });

  it("can be a whole message, and hold no key", async () => {
    await the.chat.say("Use metric units.", { messageId: "m1" });
    await pins({ json: { messageId: "m1" } });
    await pins({ json: { text: `Sign with ${the.model.env.A0P_MODEL_API_KEY}` } });
    await the.chat.say("more");
    expect(lastSystem()).toContain("- Use metric units.\n- Sign with ");
    expect(JSON.stringify(await listed())).not.toContain(the.model.env.A0P_MODEL_API_KEY);
  });

  it("say so when there is no more room, and the message still goes through", async () => {
    await the.chat.say("hi");
    for (const json of [{ text: "x".repeat(6001) }, { text: " " }, { text: "a\0" }, {}])
      expect((await pins({ json })).status).toBe(422);
    for (let n = 0; n < 20; n++) await pins({ json: { text: `Rule ${n}` } });
    expect((await (await pins({ json: { text: "One more" } })).json()).error.message).toMatch(
      /20 pinned rules/,
    );

    const answer = await the.chat.say(FRENCH);
    expect(noticesOf(answer)).toMatchObject([{ code: "pins_full" }]);
    expect(answer.metadata.outcome).toBe("done");
    expect(await listed()).toHaveLength(20);
  });
});
