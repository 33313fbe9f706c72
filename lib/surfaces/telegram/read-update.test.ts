import fc from "fast-check";
import { expect, test } from "vitest";
import { readUpdate } from "./read-update";

const self = { id: "1", name: "a0p_bot" };
const bot = { id: 1, is_bot: true, first_name: "a0p" };
const ada = { id: 5, first_name: "Ada", last_name: "L" };
const grace = { id: 6, first_name: "Grace" };
const chat = { id: -100, type: "supergroup", title: "Family" };
const photo = [{ file_id: "small" }, { file_id: "large", file_size: 9 }];

const direct = (fields) =>
  readUpdate({ message: { message_id: 9, from: ada, chat: { id: 5, type: "private" }, ...fields } }, self);
const inGroup = (fields) => direct({ chat, ...fields });

test.each([
  ["@A0P_bot, what now?", "what now?"],
  ["so @a0p_bot what now?", "so what now?"],
  ["@a0p_bot", ""],
  ["/model@a0p_bot fast", "/model fast"],
  ["/new", "/new"],
])("in a group, %j is for the bot", (text, heard) => {
  expect(inGroup({ text })).toMatchObject([
    { key: "-100:9", text: heard, direct: false, place: { replyTo: "9" } },
  ]);
});

test.each([
  ["small talk", { text: "what now?" }],
  ["a longer name", { text: "@a0p_bot2 hi" }],
  ["a mail address", { text: "me@a0p_bot.example" }],
  ["another bot's command", { text: "/new@other_bot @a0p_bot" }],
  ["a command that a0p lacks", { text: "/roll" }],
  ["a bot", { text: "@a0p_bot hi", from: { ...grace, is_bot: true } }],
  ["an anonymous admin", { text: "@a0p_bot hi", sender_chat: chat }],
  ["a forwarded mention", { text: "@a0p_bot hi", forward_origin: { sender_user: grace } }],
  [
    "a topic that the bot made",
    { text: "hi", reply_to_message: { message_id: 2, from: bot, forum_topic_created: { name: "T" } } },
  ],
  ["somebody joining", { new_chat_members: [grace] }],
])("in a group, %s is not", (_, fields) => expect(inGroup(fields)).toEqual([]));

test("a channel's post and a group's own edit are not worth a note", () => {
  expect(readUpdate({ channel_post: { text: "@a0p_bot" } }, self)).toEqual([]);
  expect(readUpdate({ edited_message: { message_id: 1, chat, from: ada, text: "hi" } }, self)).toEqual([]);
});

test("a reply quotes what it answers, and is no topic", () => {
  const reply_to_message = { message_id: 2, from: bot, text: "Rome or Oslo" };
  const [heard] = inGroup({ text: "why?", reply_to_message, message_thread_id: 2 });
  expect(heard).toMatchObject({
    from: { id: "5", name: "Ada L" },
    quoted: { name: "a0p", text: "Rome or Oslo" },
  });
  expect(heard.place).toEqual({ chat: "-100", replyTo: "9" });
  expect(direct({ text: "why?", reply_to_message, quote: { text: "Oslo" } })[0].quoted.text).toBe("Oslo");
  expect(
    inGroup({ text: "@a0p_bot what is it?", reply_to_message: { message_id: 2, from: grace, photo } }),
  ).toMatchObject([{ quoted: { name: "Grace" }, files: [{ ref: "large" }] }]);
});

test.each([
  [{ forward_origin: { sender_user: grace } }, "Grace"],
  [{ forward_origin: { sender_user_name: "Hidden" } }, "Hidden"],
  [{ forward_origin: { chat } }, "Family"],
  [{ forward_origin: 7 }, "Somebody"],
  [{ forward_date: 1, forward_from: grace }, "Grace"],
  [{ via_bot: grace }, "Grace"],
])("what is passed on with %j is never the sender's own", (fields, name) => {
  expect(direct({ text: "/unlink", ...fields })).toMatchObject([
    { text: "", quoted: { name, text: "/unlink" } },
  ]);
  expect(direct({ voice: { file_id: "v" }, ...fields })[0].files[0].voice).toBeUndefined();
});

test("links keep their address, and code its backticks", () => {
  const entities = [
    { type: "bold", offset: 0, length: 7 },
    { type: "text_link", offset: 3, length: 4, url: "https://example.com" },
    { type: "code", offset: 8, length: 2 },
    { type: "pre", offset: 11, length: 3, language: "js" },
  ];
  expect(direct({ text: "😀 this ls a=1", entities })[0].text).toBe(
    "😀 [this](https://example.com) `ls` \n```js\na=1\n```",
  );
});

test.each([
  [
    { photo, caption: "Look" },
    { text: "Look", files: [{ ref: "large", name: "photo-9.jpg", size: 9 }] },
  ],
  [{ voice: { file_id: "v" } }, { files: [{ voice: true, mediaType: "audio/ogg" }] }],
  [{ video_note: { file_id: "v" } }, { files: [{ voice: true, name: "video-note-9.mp4" }] }],
  [
    { audio: { file_id: "a", file_name: "song.m4a", mime_type: "audio/mp4" } },
    { files: [{ name: "song.m4a" }] },
  ],
  [{ sticker: { emoji: "👍" } }, { text: "(Sticker: 👍)", files: [] }],
  [{ location: { latitude: 0, longitude: 9.5 } }, { text: "(Location: 0, 9.5)" }],
  [{ contact: { first_name: "Grace", phone_number: "+1555" } }, { text: "(Contact: Grace, +1555)" }],
  [{ poll: {} }, { type: "incident", kind: "unknown_update" }],
])("reads %j", (fields, heard) => expect(direct(fields)).toMatchObject([heard]));

test("a mention on one item of an album brings them all", () => {
  const item = (message_id, caption, media_group_id = "a") =>
    inGroup({ message_id, photo, caption, media_group_id });
  expect([item(1), item(2, "@a0p_bot which?"), item(3), item(4, undefined, "b")]).toMatchObject([
    [],
    [
      { id: "1", album: "a" },
      { id: "2", text: "which?" },
    ],
    [{ id: "3", album: "a" }],
    [],
  ]);
});

test("no update makes it throw", () => {
  const field = fc.constantFrom(
    "text",
    "entities",
    "from",
    "chat",
    "photo",
    "reply_to_message",
    "quote",
    "contact",
  );
  fc.assert(
    fc.property(fc.jsonValue(), fc.dictionary(field, fc.jsonValue()), (update, fields) => {
      expect(readUpdate(update, self)).toBeInstanceOf(Array);
      expect(direct({ text: "hi", ...fields }).length).toBeLessThanOrEqual(1);
    }),
    { seed: 9, numRuns: 300 },
  );
});
