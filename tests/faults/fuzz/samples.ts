import fc from "fast-check";
import { chatGptConversation } from "../../support/imports";
import { skillText } from "../../support/skills";
import { zipOf } from "../../support/zip";
import { toJson } from "./awkward";
import { mutatedBytes, mutatedTexts, mutatedValues } from "./mutate";

// Small files in the shapes that real ones have, and what mutation makes of them.

const WHEN = "2026-03-01T04:00:00.120Z";
const blocks = (text, type = "text") => [{ type, text }];

const EXPORTS = [
  [
    chatGptConversation("Trip", [
      { role: "user", text: "Where to?", metadata: { attachments: [{ name: "map.png" }] } },
      { role: "tool", name: "web.run", text: "a page" },
      {
        role: "assistant",
        text: 'To \ue200entity\ue202["city","Ghent",0]\ue201.【3†source】',
        recipient: "all",
      },
    ]),
  ],
  [
    {
      ...{ uuid: "c", name: "Sums", created_at: WHEN, updated_at: WHEN, current_leaf_message_uuid: "b" },
      chat_messages: [
        { uuid: "a", sender: "human", text: "Add", created_at: WHEN, attachments: [{ file_name: "n.txt" }] },
        {
          ...{ uuid: "b", parent_message_uuid: "a", sender: "assistant" },
          content: [
            { type: "tool_use", name: "artifacts", input: { content: "2" } },
            ...blocks('<antArtifact title="S">1</antArtifact>'),
          ],
        },
      ],
    },
  ],
  [
    {
      title: "Plain",
      messages: ["user", "assistant"].map((role) => ({
        id: role,
        role,
        name: "Al",
        content: "Grüße",
        createdAt: WHEN,
      })),
    },
  ],
  [{ id: "1", conversations: ["human", "gpt"].map((from) => ({ from, value: "Hello" })) }],
];

const SESSIONS = [
  [
    { type: "summary", summary: "A fix", leafUuid: "2" },
    {
      type: "user",
      uuid: "1",
      parentUuid: null,
      sessionId: "s",
      timestamp: WHEN,
      message: { content: "Fix it <system-reminder>x</system-reminder>" },
    },
    { type: "assistant", uuid: "2", parentUuid: "1", sessionId: "s", message: { content: blocks("Done") } },
  ],
  [
    { type: "session_meta", timestamp: WHEN, payload: { id: "s" } },
    ...["user", "assistant"].map((role) => ({
      type: "response_item",
      payload: { type: "message", role, content: blocks("Hi", "input_text") },
    })),
  ],
  [
    { type: "session", id: "s", timestamp: WHEN },
    {
      type: "message",
      id: "1",
      parentId: null,
      message: { role: "user", content: blocks("[Mon 2026-03-02 10:00 UTC] Lunch?") },
    },
    {
      type: "message",
      id: "2",
      parentId: "1",
      message: { role: "assistant", timestamp: 1.7e12, content: blocks("At one.") },
    },
  ],
];

const TRANSCRIPTS = [
  "User: Hello\n\nAssistant: Hi.\nMore.\n",
  "[10:01] Ann: hi\n[10:02] Bo Li: ho\n",
  "# Talk\n\n## User\nHello\n\n**Assistant:** Hi\n",
];

const asLines = (records) => (Array.isArray(records) ? records.map(toJson).join("\n") : toJson(records));
const named = (name, contents) => contents.map((content) => ({ name, bytes: Buffer.from(content) }));
const oneOf = (items) => fc.constantFrom(...items);

export const HISTORY_TEXTS = [...EXPORTS.map(toJson), ...SESSIONS.map(asLines), ...TRANSCRIPTS];
const historyZip = await zipOf({
  "conversations.json": toJson(EXPORTS[0]),
  "s/a.jsonl": asLines(SESSIONS[0]),
});

export const historyFiles = fc.oneof(
  { weight: 3, arbitrary: named("conversations.json", mutatedValues(oneOf(EXPORTS)).map(toJson)) },
  { weight: 3, arbitrary: named("session.jsonl", mutatedValues(oneOf(SESSIONS)).map(asLines)) },
  {
    weight: 2,
    arbitrary: named(
      "history",
      mutatedTexts(oneOf(HISTORY_TEXTS), [
        "{",
        "}",
        "[",
        "]",
        '"',
        ",",
        ":",
        "\\u",
        "\\ud800",
        "<",
        "\nUser: ",
        "**",
      ]),
    ),
  },
  named(
    "talk.txt",
    mutatedBytes(oneOf(HISTORY_TEXTS.map((text) => Buffer.from(`\ufeff${text}`, "utf16le")))),
  ),
  named("export.zip", mutatedBytes(fc.constant(historyZip))),
);

const SKILLS = [
  skillText("tea", "Brews tea. Use when: thirsty"),
  skillText(
    "csv-tools",
    ">\n  Reads tables,\n  and writes them.",
    "# Steps\n\n```sh\ncut -d, -f1\n```",
    "license: MIT\nallowed-tools: [Read, Bash(git:*)]\nmetadata:\n  version: 1.10\n  tags: &t [a, b]\n  keywords: *t\n",
  ),
  "# No front matter\n\nOnly words.\n",
];

export const skillTexts = mutatedTexts(oneOf(SKILLS), [
  "---\n",
  ": ",
  "- ",
  "? ",
  "|",
  ">",
  "&t ",
  "*t",
  "!!binary ",
  "<<: ",
  "#",
  "  ",
  "[",
  "{",
  "'",
]);

const skillZip = await zipOf({ "tea/SKILL.md": SKILLS[0], "tea/notes/a.txt": "Notes" });

export const skillFiles = fc.oneof(
  named("SKILL.md", skillTexts),
  named("skills.zip", mutatedBytes(fc.constant(skillZip))),
);
