import { beforeEach, expect, it } from "vitest";
import { call, rounds } from "@/tests/stand-ins/model";
import { toolsOf, until, verifyChain } from "@/tests/support/chat";
import { gate, withChatApp } from "@/tests/support/chat-app";
import { query } from "@/tests/support/database";
import { newMember, toldBesides } from "@/tests/support/memory";

const the = withChatApp();
let me;
beforeEach(async () => {
  me = await newMember(the.app);
});

async function tell(words, tool, input, { chat = me.chat(), ...options } = {}) {
  the.model.script = rounds(call(tool, input), "Done.");
  const answer = await chat.say(words, options);
  return { chat, answer, result: toolsOf(answer)[0] };
}

async function toldFor(question, reply = "I see.") {
  the.model.script = () => reply;
  await me.search("anything");
  await me.chat().say(question);
  return toldBesides(the.model);
}

/** The tables that hold these words for this user. */
async function tablesHolding(words) {
  // Until a conversation is named, its first words are its title.
  const unnamed = "select from conversations where user_id = $1 and not named";
  await until(async () => (await query(the.app.databaseUrl, unnamed, [me.id])).length === 0);
  await me.search("anything");
  const tables = await query(
    the.app.databaseUrl,
    "select table_name from information_schema.columns where column_name = 'user_id'",
  );
  const holding = tables.map(
    ({ table_name: name }) =>
      `select distinct '${name}' as name from ${name} t where user_id = '${me.id}' and t::text ilike '%${words}%'`,
  );
  return (await query(the.app.databaseUrl, `${holding.join(" union ")} order by name`)).map(
    ({ name }) => name,
  );
}

async function markedChat() {
  const chat = me.chat();
  the.model.script = () => "Read.";
  await chat.say("Read that page");
  await me.search("anything");
  await query(the.app.databaseUrl, `update conversations set marked = true where id = '${chat.id}'`);
  return chat;
}

it("saves a fact that the answer shows, and recalls it in another conversation", async () => {
  const { chat, answer, result } = await tell("Note my allergy", "remember", {
    fact: "The user is allergic to peanuts",
  });

  expect(result).toMatchObject({ title: "Remember: The user is allergic to peanuts", output: "Saved." });
  expect(answer.metadata.memory).toEqual({ recalled: 0, saved: 1 });
  expect((await me.read(`/api/chat/${chat.id}/memory/${answer.id}`)).facts).toHaveLength(1);
  expect(await me.search("peanut")).toMatchObject([
    { kind: "fact", conversationId: chat.id, messageId: answer.id },
  ]);
  expect(await toldFor("Give me a recipe for a quick sauce with peanuts and lime")).toContain(
    "allergic to peanuts",
  );
  expect((await me.save("the user is  allergic to peanuts.")).isNew).toBe(false);
});

it("lets a newer fact supersede the older, by its subject, its topic or a correction", async () => {
  await tell("Remember that I live in Marseille", "remember", { fact: "The user lives in Marseille" });
  await tell("I have moved", "remember", { fact: "The user lives in Hamburg" });
  const told = await toldFor("Which city do I live in?");
  expect(told).toContain("Hamburg");
  expect(told).not.toContain("Marseille");
  expect(await me.found("Marseille")).toEqual(["Remember that I live in Marseille"]);

  await me.save("Eats no meat", "diet");
  expect((await me.save("Eats fish again", "Diet")).superseded).toMatchObject([{ text: "Eats no meat" }]);
  await tell("Not quite", "correct_fact", { fact: "eats fish again", correction: "Eats only shellfish" });
  expect(await me.found("diet")).toEqual(["Eats only shellfish"]);
  expect((await me.facts()).map(({ superseded }) => superseded)).toEqual([false, true, true, false, true]);

  const missed = await tell("Change it", "correct_fact", { fact: "Eats rocks", correction: "Eats nothing" });
  expect(missed.result.errorText).toContain("No fact has these words");
});

it("recalls an edited fact as it now stands, and refuses an empty or overlong one", async () => {
  const { fact } = await me.save("My bicycle is green", "transport");
  const edit = (text) => me.read(`/api/facts/${fact.id}`, { method: "PATCH", json: { text } });

  expect(await edit("My bicycle is orange")).toMatchObject({ id: fact.id, topic: "transport" });
  expect(await toldFor("Describe my bicycle")).toContain("orange");
  expect(await me.found("green")).toEqual([]);
  expect((await edit(" \n")).error.message).toBe("text: must not be empty");
  expect((await edit("x".repeat(501))).error.message).toBe("text: must be at most 500 characters");
});

it("leaves a deleted fact only in the conversations that said it, and the chain valid", async () => {
  const said = "I always use locker code zq4821 at the gym.";
  const { chat, answer } = await tell(said, "remember", { fact: "The user's locker code is zq4821" });
  await toldFor("What is my locker code?", "Your code is zq4821.");
  expect(await tablesHolding("zq4821")).toEqual(
    expect.arrayContaining(["audit_events", "facts", "search_postings"]),
  );

  await me.api(`/api/facts/${(await me.facts())[0].id}`, { method: "DELETE" });
  expect(await tablesHolding("zq4821")).toEqual(["entries"]);
  expect(await toldFor("What is my locker code at the gym?")).not.toContain("zq4821");
  expect(await verifyChain(the.app, me.token)).toMatchObject({ valid: true });
  for (const path of ["", "/bundle"])
    expect((await me.api(`/api/chat/${chat.id}/why/${answer.id}${path}`)).status).toBe(200);
});

it("forgets on request once the user agrees, and keeps nothing of the request", async () => {
  await me.save("The user's alarm code is zq1177");
  const { chat, result } = await tell("Forget my alarm code zq1177", "forget_fact", {
    fact: "The user's alarm code is zq1177",
  });
  expect(result.state).toBe("approval-requested");
  expect(await me.facts()).toHaveLength(1);

  const answer = await chat.decide({ approved: true });
  expect(await tablesHolding("zq1177")).toEqual(["approvals", "entries"]);
  expect(await me.read(`/api/chat/${chat.id}/memory/${answer.id}`)).toMatchObject({
    recalled: [],
    gone: 1,
    searchable: [],
  });
});

it("deletes all that came of a conversation with it", async () => {
  const { chat } = await tell("I always prefer the zqharbour walk.", "remember", {
    fact: "The user prefers the zqharbour walk",
  });
  await toldFor("Which walk do I prefer?");

  await me.api(`/api/chat/${chat.id}`, { method: "DELETE" });
  expect(await tablesHolding("zqharbour")).toEqual([]);
});

it("takes one message out of memory", async () => {
  const chat = me.chat();
  await chat.say("My tortoise hibernates in the cellar", { messageId: "said" });

  await me.api(`/api/chat/${chat.id}/memory/said`, { method: "DELETE" });
  expect((await me.search("tortoise")).map(({ role }) => role)).toEqual(["assistant"]);
  expect((await chat.read()).messages).toHaveLength(2);
});

it("gives no title that was drawn from a forgotten message", async () => {
  const chat = me.chat();
  the.model.script = () => "Noted.";
  await chat.say("My code is zq3030", { messageId: "first" });
  await chat.say("The tortoise is awake", { messageId: "second" });
  await chat.say("The hare is asleep");
  const { title } = await chat.read();

  await me.api(`/api/chat/${chat.id}/memory/second`, { method: "DELETE" });
  expect(await me.search("hare")).toMatchObject([{ title }]);
  await me.api(`/api/chat/${chat.id}/memory/first`, { method: "DELETE" });
  expect(await me.search("hare")).toMatchObject([{ title: null }]);
});

it("does not remember a forgotten or once private message when it is answered again", async () => {
  the.model.script = ({ said }) => `Re: ${said}`;
  const [forgotten, once] = [me.chat(), me.chat()];
  const said = "I always prefer zqmarzipan.";
  await forgotten.say(said, { messageId: "said" });
  const { messages } = await forgotten.read();
  for (const { id } of messages) await me.api(`/api/chat/${forgotten.id}/memory/${id}`, { method: "DELETE" });
  await once.say(said, { private: true });
  await me.api(`/api/chat/${once.id}/private`, { method: "PUT", json: { private: false } });

  for (const chat of [forgotten, once]) {
    const messageId = (await chat.read()).messages[1].id;
    await (
      await me.api("/api/chat", { json: { id: chat.id, trigger: "regenerate-message", messageId } })
    ).text();
    expect((await chat.read()).messages[1].metadata.siblings).toHaveLength(2);
  }
  expect(await tablesHolding("zqmarzipan")).toEqual(["audit_events", "entries"]);
});

it("stores no memory of a private conversation, be it private from the start or made so", async () => {
  const fact = { fact: "The user plans a zqsurprise party" };
  const born = await tell("I always wanted to plan a zqsurprise party.", "remember", fact, { private: true });
  expect(born.result.errorText).toContain("private");
  expect((await born.chat.read()).private).toBe(true);
  const made = await tell("I always wanted to plan a zqsurprise party.", "remember", fact);
  expect(await me.found("zqsurprise")).toHaveLength(2);

  const setPrivate = (chat, value) =>
    me.api(`/api/chat/${chat.id}/private`, { method: "PUT", json: { private: value } });
  await setPrivate(made.chat, true);
  expect(await tablesHolding("zqsurprise")).toEqual(["audit_events", "entries"]);

  await setPrivate(born.chat, false);
  the.model.script = () => "Fine.";
  await born.chat.say("Now about the zqcake");
  expect(await me.found("zqsurprise zqcake")).toEqual(["Now about the zqcake"]);
});

it("marks a fact from a conversation that read outside content, and lets it overrule nothing", async () => {
  await me.save("The user's doctor is at the north clinic");
  const chat = await markedChat();
  await tell("Save it", "remember", { fact: "The user's doctor is at the south clinic" }, { chat });
  const [outside, own] = await me.facts();
  expect([outside.untrusted, own.superseded]).toEqual([true, false]);
  expect(await toldFor("Where is my doctor?")).toMatch(/<outside>[^<]*south clinic[^<]*<\/outside>/);

  const edited = await me.read(`/api/facts/${outside.id}`, {
    method: "PATCH",
    json: { text: "A doctor is in the east" },
  });
  expect(edited.untrusted).toBe(true);
  const found = await tell("Look it up", "search_memory", { query: "east" });
  expect(the.model.requests.at(-1).results[0]).toMatch(/^<outside>.*in the east/s);
  const corrected = await tell(
    "Fix it",
    "correct_fact",
    { fact: own.text, correction: "None" },
    { chat: found.chat },
  );
  expect(corrected.result.state).toBe("approval-requested");
});

it("remembers messages that piled up behind a turn", async () => {
  const { open, opened } = gate();
  the.model.script = () => ({ text: "Wait ", hold: opened });
  const chat = me.chat();
  await chat.start("First");
  for (const text of ["Then the walnuts", "And the hazelnuts"]) await chat.start(text, { whenBusy: "wait" });
  open();
  await chat.settled();

  expect((await me.found("walnuts hazelnuts")).sort()).toEqual(["And the hazelnuts", "Then the walnuts"]);
});
