import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { openChat, readAnswer, textOf, until } from "@/tests/support/chat";
import { turnsOf, withChatApp } from "@/tests/support/chat-app";
import { query } from "@/tests/support/database";
import {
  chatGptConversation,
  importFile,
  manyConversations,
  sendFile,
  untilImport,
} from "@/tests/support/imports";
import { unzip, zipOf } from "@/tests/support/zip";

const the = withChatApp();
let token: string;

async function newUser() {
  const email = `${crypto.randomUUID()}@example.com`;
  return (await (await the.app.api("/api/admin/users", { json: { email } })).json()).token;
}
beforeEach(async () => {
  token = await newUser();
});

const api = (path, options = {}) => the.app.api(path, { token, ...options });
const get = async (path) => (await api(path)).json();
const bring = (content, name = "conversations.json") => importFile(the.app, name, content, token);
const list = async () => (await get("/api/chat")).conversations;
const newest = async () => openChat(the.app, { id: (await list())[0].id, token });
const wordsIn = async (chat) => (await chat.read()).messages.map(textOf);
const search = async (words) => (await get(`/api/search?q=${words}`)).results;
const filesKept = () => readdirSync(join(the.app.dataDir, "files/imports"));
const exchange = (...words) => words.map((content, at) => ({ role: at % 2 ? "assistant" : "user", content }));
const turns = (...words) => exchange(...words).map(({ role, content }) => ({ role, text: content }));
const regenerate = (chat, messageId) =>
  api("/api/chat", { json: { id: chat.id, trigger: "regenerate-message", messageId } });

describe("importing", () => {
  test("keeps no key in a file's name, as no upload does", async () => {
    const name = "sk-the-key-of-slot-a-0123456789.txt";
    const body = new FormData();
    body.append("file", new Blob(["Hello"]), name);
    const { attachments } = await (await api("/api/attachments", { method: "POST", body })).json();
    expect([await bring("Hello", name), ...attachments].map(({ filename }) => filename)).toEqual(
      Array(2).fill("[secret removed].txt"),
    );
  });

  test("keeps titles, dates, names and ids, removes secrets, and is searchable once done", async () => {
    const createdAt = "2021-03-04T05:06:07.000Z";
    const messages = [
      {
        id: "D1:1",
        role: "user",
        name: "Ann",
        content: "Always answer in French. My qu\0okka is ill",
        createdAt,
      },
      {
        id: "D1:2",
        role: "assistant",
        name: "Bo",
        content: "Use sk-the-key-of-slot-a-0123456789",
        createdAt,
      },
    ];
    expect(await bring([{ title: "<b>Pets</b>", messages }])).toMatchObject({
      status: "done",
      imported: 1,
      messages: 2,
      progress: 1,
    });
    expect(await list()).toMatchObject([{ title: "<b>Pets</b>", updatedAt: createdAt }]);
    expect((await search("quokka"))[0]).toMatchObject({ sourceId: "D1:1" });

    const chat = await newest();
    expect(await chat.read()).toMatchObject({
      pins: [],
      messages: [{ metadata: { name: "Ann" } }, { metadata: { name: "Bo", importedFrom: "messages" } }],
    });
    await chat.say("And now?");
    expect(turnsOf(the.model.requests.at(-1)).slice(0, 2)).toEqual([
      "[Ann] Always answer in French. My quokka is ill",
      "[Bo] Use [secret removed]",
    ]);
    await until(() => filesKept().length === 0);
  });

  test("adds nothing twice: at the same time, renamed in a zip, or after a new title", async () => {
    const file = [
      chatGptConversation("One", turns("a", "b")),
      { title: "Two", messages: exchange("c", "d") },
    ];
    const both = await Promise.all([bring(file), bring(file)]);
    expect(both.map(({ imported, skipped }) => `${imported} ${skipped}`).sort()).toEqual(["0 2", "2 0"]);
    file[0].title = "Renamed";
    const zip = await zipOf({ "x/other.json": JSON.stringify(file, null, 2) });
    expect(await bring(zip, "export.zip")).toMatchObject({ imported: 0, skipped: 2, messages: 0 });
    const met = await query(
      the.app.databaseUrl,
      `select outcome from import_conversations where conversation_id = '${(await list())[0].id}' order by 1`,
    );
    expect(met.map(({ outcome }) => outcome)).toEqual(["imported", "skipped", "skipped"]);

    await api(`/api/chat/${(await list())[0].id}`, { method: "DELETE" });
    expect(await bring(file)).toMatchObject({ imported: 1, skipped: 1 });
    token = await newUser();
    expect(await bring(file)).toMatchObject({ imported: 2, skipped: 0 });
  });

  test.each([
    ["with ids", (...words) => [chatGptConversation("Grows", turns(...words))]],
    ["without", (...words) => [{ title: "Grows", messages: exchange(...words) }]],
  ])("a conversation %s that has grown gains only the new messages", async (_, fileOf) => {
    await bring(fileOf("a", "b"));
    expect(await bring(fileOf("a", "b", "wombat", "d"))).toMatchObject({
      imported: 1,
      grown: 1,
      messages: 2,
    });
    expect(await bring(fileOf("a", "b"))).toMatchObject({ imported: 0, skipped: 1 });
    const chat = await newest();
    expect(await wordsIn(chat)).toEqual(["a", "b", "wombat", "d"]);
    expect((await search("wombat"))[0].text).toBe("wombat");

    await chat.say("here");
    await bring(fileOf("a", "b", "wombat", "d", "there"));
    const { messages } = await chat.read();
    expect(messages.slice(4).map(textOf)).toEqual(["here", "Re: here"]);
    expect(messages[4].metadata.siblings).toHaveLength(2);
    expect(await list()).toHaveLength(1);
  });

  test("keeps different conversations that share a title, a start or their message ids", async () => {
    const alike = (...words) => ({
      title: "New chat",
      messages: exchange(...words).map((each, id) => ({ ...each, id })),
    });
    const file = [
      alike("hi", "hello", "more"),
      alike("hi", "hello"),
      alike("hi", "hey"),
      alike("yo"),
      alike("yo"),
    ];
    expect(await bring(file)).toMatchObject({ imported: 4, skipped: 1 });
    expect(await bring(file.toReversed())).toMatchObject({ imported: 0, skipped: 5 });
    expect(await bring([alike("hi", "howdy")])).toMatchObject({ imported: 1, grown: 0 });
  });

  test("an answer from the web is untrusted, and marks its conversation", async () => {
    const browsing = { role: "tool", name: "browser", text: "a page" };
    await bring([chatGptConversation("Web", turns("Look", "Numbats dig").toSpliced(1, 0, browsing))]);
    expect((await search("numbats"))[0]).toMatchObject({ untrusted: true });
    const { id } = await newest();
    expect(await query(the.app.databaseUrl, `select marked from conversations where id = '${id}'`)).toEqual([
      { marked: true },
    ]);
  });

  test("a refusal comes at once, and leaves nothing", async () => {
    const whole = JSON.stringify(manyConversations(3));
    const refused = [whole.slice(0, -5), "", Buffer.alloc(200_000, 1), await zipOf({ "/etc/a.json": whole })];
    for (const content of refused)
      expect((await sendFile(the.app, "a.json", content, token)).status).toBe(422);
    const headers = {
      "content-length": `${3 * 1024 ** 3}`,
      "content-type": "multipart/form-data; boundary=x",
    };
    expect((await api("/api/import", { method: "POST", headers })).status).toBe(413);
    expect([await list(), (await get("/api/import")).imports, filesKept()]).toEqual([[], [], []]);
  });

  test("what a dead process had received of an upload is deleted", async () => {
    const folder = join(the.app.dataDir, "files/imports/left");
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "file.1.partial"), "[");
    await query(
      the.app.databaseUrl,
      `insert into imports (id, user_id, filename, status, lease_until, counts)
      select 'left', id, 'a.json', 'receiving', now(), '{}' from users limit 1`,
    );
    const rows = () => query(the.app.databaseUrl, "select from imports where id = 'left'");
    await until(async () => (await rows()).length === 0);
    expect(filesKept()).not.toContain("left");
  });

  test("a large file that is cut off, or one in which all is broken, fails and stores nothing", async () => {
    const large = `${JSON.stringify(manyConversations(3)).slice(0, -1)},{"padding":"${"x".repeat(17e6)}`;
    expect(await bring(large)).toMatchObject({
      status: "failed",
      imported: 0,
      error: expect.stringContaining("cut off"),
    });
    expect(await bring([{ title: "Broken", mapping: null }])).toMatchObject({ status: "failed", failed: 1 });
    expect(await list()).toEqual([]);
  });

  test("a cancelled import keeps whole conversations, and the same file brings the rest", async () => {
    const file = manyConversations(12, 400);
    const { id } = await (await sendFile(the.app, "many.json", file, token)).json();
    await untilImport(the.app, id, ({ messages }) => messages > 0, token);
    await api(`/api/import/${id}/cancel`, { method: "POST" });
    const ended = await untilImport(the.app, id, undefined, token);
    expect(ended).toMatchObject({ status: "failed", cancelled: true, messages: ended.imported * 400 });
    expect(await list()).toHaveLength(ended.imported);
    const again = await bring(file.slice(0, ended.imported + 1));
    expect(again).toMatchObject({ imported: 1, skipped: ended.imported, messages: 400 });
  });
});

describe("an imported conversation", () => {
  test("can be edited and regenerated, and its answers explain themselves", async () => {
    const said = ["assistant", "user", "assistant", "assistant"].map((role, at) => ({
      role,
      content: `said ${at}`,
    }));
    await bring([{ title: "Odd", messages: said }]);
    const chat = await newest();
    const [opening, asked, , second] = (await chat.read()).messages;
    expect(await get(`/api/chat/${chat.id}/why/${second.id}`)).toMatchObject({
      status: "done",
      answer: "said 3",
    });
    expect(await get(`/api/chat/${chat.id}/why/${second.id}/bundle`)).toMatchObject({
      error: { code: "conflict" },
    });
    expect((await regenerate(chat, opening.id)).status).toBe(409);

    await readAnswer(await regenerate(chat, second.id)).finished;
    expect(await wordsIn(chat)).toEqual(["said 0", "said 1", "Re: said 1"]);
    const message = { id: "edited", role: "user", parts: [{ type: "text", text: "other" }] };
    await readAnswer(await api("/api/chat", { json: { id: chat.id, messageId: asked.id, message } }))
      .finished;
    expect(await wordsIn(chat)).toEqual(["said 0", "other", "Re: other"]);
  });

  test("is summarised when it is long", async () => {
    const [long] = manyConversations(1, 500);
    await bring([{ ...long, messages: long.messages.slice(1) }]);
    const chat = await newest();
    the.model.plain = () => "The gist";
    expect(textOf(await chat.say("Go on"))).toBe("Re: Go on");
    const prompt = turnsOf(the.model.requests.at(-1));
    expect(prompt[0]).toContain("The gist");
    expect(prompt.length).toBeLessThan(120);
  });
});

describe("exporting", () => {
  async function furnish() {
    const branched = chatGptConversation("a/b: <c>?", turns("Ask", "Old answer", "New answer"));
    const [, asked, , last] = Object.values(branched.mapping);
    Object.assign(last, { parent: asked.id }).message.author = { role: "assistant" };
    await bring([
      branched,
      { title: "A/B: <C>?", createdAt: 1_700_000_000, messages: [{ role: "Ann", content: "Hi" }] },
    ]);
    await openChat(the.app, { token }).say("Typed here");
    await api("/api/facts", { json: { text: "I keep bees" } });
    await api("/api/traits", { json: { text: "Prefers short answers" } });
  }

  test("JSON adds nothing for its owner, and gives another user the same conversations", async () => {
    await furnish();
    const exported = await get("/api/export");
    expect(await bring(exported)).toMatchObject({ imported: 0, skipped: 3, failed: 0 });
    const everything = Buffer.from(await (await api("/api/export?format=all")).arrayBuffer());
    expect(await bring(everything, "all.zip")).toMatchObject({ imported: 0, skipped: 3, problems: [] });
    expect(`${(await unzip(everything))["facts.json"]}`).toContain("I keep bees");

    token = await newUser();
    expect(await bring(exported)).toMatchObject({ imported: 3, messages: 6 });
    const essence = (conversations) =>
      conversations
        .map(({ title, createdAt, messages, branches = [] }) =>
          JSON.stringify([title, createdAt, messages, branches], ["role", "name", "content", "createdAt"]),
        )
        .sort();
    expect(essence(await get("/api/export"))).toEqual(essence(exported));
  });

  test("what was forgotten stays out of memory wherever the export goes", async () => {
    const chat = openChat(the.app, { token });
    the.model.script = () => "Noted.";
    for (const words of ["The quokka is ill", "The wombat is well"]) await chat.say(words);
    await api(`/api/chat/${chat.id}/memory/${(await chat.read()).messages[0].id}`, { method: "DELETE" });

    for (let move = 0; move < 2; move++) {
      const exported = await get("/api/export");
      token = await newUser();
      expect(await bring(exported)).toMatchObject({ imported: 1, messages: 4 });
      expect([(await search("quokka")).length, (await search("wombat")).length]).toEqual([0, 1]);
      expect(await wordsIn(await newest())).toContain("The quokka is ill");
    }
  });

  test("Markdown has every branch, under names that any system takes", async () => {
    await furnish();
    const files = await unzip(await (await api("/api/export?format=markdown")).arrayBuffer());
    const names = Object.keys(files).filter((name) => name.startsWith("2023"));
    expect(names.map((name) => name.toLowerCase()).sort()).toEqual([
      "2023-11-14 a b c (2).md",
      "2023-11-14 a b c.md",
    ]);

    const { id } = (await list()).find(({ title }) => title.startsWith("a/b"));
    const single = await api(`/api/chat/${id}/export?format=markdown`);
    expect(single.headers.get("content-disposition")).toBe('attachment; filename="a-b-c.md"');
    const text = await single.text();
    expect(text).toMatch(
      /# a\/b: \\<c\\>\?\n.*1\. User.*Ask.*New answer.*Another branch, after message 1.*Old answer/s,
    );
    expect((await sendFile(the.app, "a.md", text, token)).status).toBe(422);
  });
});
