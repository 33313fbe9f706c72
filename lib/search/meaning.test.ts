import { afterAll, beforeAll, beforeEach, expect, it } from "vitest";
import { startEmbedder } from "@/tests/stand-ins/embedder";
import { call, rounds } from "@/tests/stand-ins/model";
import { noticesOf, openChat, until } from "@/tests/support/chat";
import { withChatApp } from "@/tests/support/chat-app";
import { addSlot, setSettings } from "@/tests/support/configure";
import { query } from "@/tests/support/database";
import { newMember, toldBesides } from "@/tests/support/memory";
import { runtimeFor } from "../runtime/caller";
import { readSketchProgress, sketchAll } from "./sketch-passages";

const KEY = "sk-the-embedders-key-0123456789";
const PROVIDERS = ["google", "openai", "mistral", "cohere", "own"];
const the = withChatApp();
let embedder;
let me;
beforeAll(async () => {
  embedder = await startEmbedder(["puppy dog", "poorly sick"]);
  for (const provider of PROVIDERS)
    await addSlot(
      the.app,
      provider,
      { url: `${embedder.url}/v1`, env: { A0P_MODEL_API_KEY: KEY } },
      provider === "own" ? {} : { provider },
    );
});
afterAll(() => embedder.close());
beforeEach(async () => {
  await query(the.app.databaseUrl, "delete from settings");
  me = await newMember(the.app);
  Object.assign(embedder, { texts: [], refusal: undefined, rejection: undefined });
  await me.save("The puppy is poorly");
  await me.save("The gutter needs clearing");
});

const sketch = () => sketchAll(the.app.runtime, new AbortController().signal);
const progress = () => readSketchProgress(runtimeFor(the.app.runtime, me.id));
const spent = async () => (await me.read("/api/budget")).spentUsd;

async function turnOn(settings = {}) {
  await setSettings(the.app, { embeddingSlot: "own", embeddingModel: "mine", ...settings }, me.token);
  await Promise.all([sketch(), sketch()]);
}
const embedded = () => until(async () => (await progress()).left === 0);

it.each(PROVIDERS)(
  "finds other words for the same thing through %s, once it is asked to",
  async (provider) => {
    await sketch();
    expect([await me.found("sick dog"), embedder.texts]).toEqual([[], []]);

    await turnOn({ embeddingSlot: provider, embeddingModel: provider === "own" ? "mine" : "" });
    await embedded();
    expect(embedder.texts).toEqual(["The puppy is poorly", "The gutter needs clearing"]);
    expect(await me.found("sick dog")).toEqual(["The puppy is poorly"]);
    expect(await spent()).toBeGreaterThan(0);
  },
);

it("recalls by meaning, charges that to the answer, and keeps it from other users", async () => {
  await turnOn();
  await embedded();
  the.model.script = rounds(call("search_memory", { query: "dog" }), "Done.");
  const chat = me.chat();
  const answer = await chat.say("Is my dog sick?");

  expect(the.model.requests[0].body.messages[1].content).toMatch(/^(?!.*gutter).*The puppy is poorly/s);
  expect(the.model.requests[1].results[0]).toContain("The puppy is poorly");
  const { steps } = await me.read(`/api/chat/${chat.id}/why/${answer.id}`);
  expect(steps.filter(({ cause }) => cause === "embedding")).toMatchObject([
    { costMicros: 40 },
    { costMicros: 40 },
  ]);
  expect((await me.api(`/api/chat/${chat.id}/why/${answer.id}/bundle`)).status).toBe(200);

  await setSettings(the.app, { embeddingSlot: "own", embeddingModel: "mine" });
  await openChat(the.app).say("Is my dog sick?");
  expect(toldBesides(the.model)).not.toContain("puppy");
});

it("drops a deleted fact's sketch, and embeds all again for another model", async () => {
  await turnOn();
  await embedded();
  await me.api(`/api/facts/${(await me.facts())[1].id}`, { method: "DELETE" });
  await turnOn({ embeddingModel: "another" });
  await embedded();

  expect(embedder.texts.slice(2)).toEqual(["The gutter needs clearing"]);
  expect(
    await query(the.app.databaseUrl, `select from search_sketches where user_id = '${me.id}'`),
  ).toHaveLength(1);
});

it("tells no model of a key that was said before it was saved", async () => {
  const key = "sk-said-before-it-was-saved-0123";
  await me.chat().say(`The deploy key is ${key}`);
  await me.search("deploy");
  await addSlot(the.app, "later", { url: `${embedder.url}/v1`, env: { A0P_MODEL_API_KEY: key } });
  await turnOn();
  await embedded();
  await me.chat().say("What is the deploy key?");

  for (const sent of [embedder.texts.join(), toldBesides(the.model)]) {
    expect(sent).toContain("The deploy key is [secret removed]");
    expect(sent).not.toContain(key);
  }
});

it("goes by words alone while the model fails, and says so without the key", async () => {
  embedder.refusal = `Incorrect API key ${KEY}`;
  await turnOn();
  const { problem, left } = await until(async () => (await progress()).problem && progress());
  expect([left, problem.includes("did not accept its API key"), problem.includes(KEY)]).toEqual([
    2,
    true,
    false,
  ]);

  expect(await me.read("/api/search?q=gutter")).toMatchObject({
    results: [{ kind: "fact" }],
    notice: expect.stringContaining("words alone"),
  });
  const answer = await me.chat().say("What about the gutter?");
  expect(noticesOf(answer).map(({ code }) => code)).toEqual(["words_alone"]);
  expect(toldBesides(the.model)).toContain("needs clearing");
});

it.each([
  [400, "This model's maximum context length is 512 tokens"],
  [400, "The text was flagged"],
  [500, "input is too large to process. increase the physical batch size"],
])("passes over a passage that is refused with %i, %s", async (status, message) => {
  embedder.rejection = (texts) => texts.some((text) => text.includes("gutter")) && { status, message };
  await me.save("The kettle is broken");
  await turnOn();
  await embedded();

  expect(await progress()).toEqual({ left: 0, refused: 1, problem: undefined });
  expect(embedder.texts).toContain("The kettle is broken");
  expect(await me.found("sick dog")).toEqual(["The puppy is poorly"]);
  await me.api(`/api/facts/${(await me.facts())[1].id}`, { method: "DELETE" });
  expect(await progress()).toMatchObject({ refused: 0 });
});

it("passes over nothing while the model refuses every text", async () => {
  embedder.rejection = () => ({ status: 404, message: "No such model" });
  await turnOn();
  expect(await until(async () => (await progress()).problem && progress())).toEqual({
    left: 2,
    refused: 0,
    problem: expect.stringContaining("No such model"),
  });
});

it("leaves the last quarter of a limit to answers, and names a slot that cannot embed", async () => {
  await me.chat().say("hi");
  await me.search("hi");
  await turnOn({ monthlyUsd: (await spent()) * 1.2 });
  expect([embedder.texts, (await progress()).problem]).toEqual([
    [],
    "It waits while over 75% of a spending limit is used",
  ]);

  await turnOn({ embeddingModel: "" });
  expect((await progress()).problem).toContain("needs the name of its embedding model");
});
