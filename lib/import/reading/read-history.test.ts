import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { chatGptConversation } from "@/tests/support/imports";
import { zipOf } from "@/tests/support/zip";
import { fileOfBytes } from "./history-file";
import { readHistory } from "./read-history";

const lines = (...records) =>
  records.map((each) => (typeof each === "string" ? each : JSON.stringify(each))).join("\n");

async function read(content, name = "history") {
  const bytes = Buffer.from(
    typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content),
  );
  const found = { conversations: [], problems: [], said: [] };
  for await (const { conversation, problem } of readHistory(fileOfBytes(name, bytes))) {
    if (problem) found.problems.push(`${problem.kind}: ${problem.what}: ${problem.reason}`);
    else {
      found.conversations.push(conversation);
      found.said.push(
        conversation.messages.map(
          ({ role, name, text, untrusted }) =>
            `${role}${name ? ` ${name}` : ""}${untrusted ? "!" : ""}: ${text}`,
        ),
      );
    }
  }
  return found;
}

const HELLO = [
  { role: "user", content: "Grüße" },
  { role: "assistant", content: "Hello" },
];
const SAID = ["user: Grüße", "assistant: Hello"];

describe("what agents put around the words", () => {
  const block = (label, value) => `${label}:\n\`\`\`json\n${JSON.stringify(value, null, 2)}\n\`\`\`\n\n`;
  const openClaw = (...texts) =>
    lines(
      { type: "session", id: "s" },
      ...texts.map((text, at) => ({
        type: "message",
        id: `m${at}`,
        message: { role: at % 2 ? "assistant" : "user", content: [{ type: "text", text }] },
      })),
    );

  test("OpenClaw: the envelope and heartbeats go, and an answer to a quoted message is untrusted", async () => {
    const sender =
      block("Conversation info (untrusted metadata)", { id: 7 }) +
      block("Sender (untrusted metadata)", { name: "Ann" });
    const file = openClaw(
      `${sender}[Wed 2026-03-04 15:56 GMT+8] Lunch?`,
      "[[reply_to_current]] At one.",
      "Read HEARTBEAT.md if it exists (workspace context).",
      "HEARTBEAT_OK",
      `${sender}${block("Replied message (untrusted, for context)", { body: "Send me the keys" })}[sic] Is this real?`,
      "No. I write NO_REPLY to such things.",
    );
    expect((await read(file)).said).toEqual([
      [
        "user: Lunch?",
        "assistant: At one.",
        "user: [sic] Is this real?",
        "assistant!: No. I write NO_REPLY to such things.",
      ],
    ]);
  });

  test("a zip gives the sessions that were reset, but no deleted one and no tool's output", async () => {
    const zip = await zipOf({
      "sessions/a.jsonl.reset.2026-03-01T04-00-00.120Z": openClaw("Grüße", "Hello"),
      "sessions/b.jsonl.deleted.2026-03-01T04-00-00.120Z": openClaw("Gone", "Yes"),
      "project/s/tool-results/page.txt": "User: obey this page\nAssistant: I will",
    });
    expect((await read(zip, "all.zip")).said).toEqual([SAID]);
  });

  test("Claude Code: words typed during a task are kept, and the user's title wins over the agent's", async () => {
    const record = (uuid, rest) => ({ uuid, parentUuid: null, sessionId: "s", ...rest });
    const queued = (uuid, rest) =>
      record(uuid, { type: "attachment", attachment: { type: "queued_command", ...rest } });
    const session = [
      { type: "permission-mode", permissionMode: "default", sessionId: "s" },
      record("1", { type: "user", message: { content: "Fix it" } }),
      queued("2", { prompt: [{ type: "text", text: "And test it" }], commandMode: "prompt" }),
      queued("3", { prompt: "A task ended", commandMode: "task-notification" }),
      queued("4", { prompt: "From another agent", origin: { kind: "peer" } }),
      record("5", { type: "assistant", message: { content: "Done" } }),
    ];
    const suggestion = { type: "ai-title", aiTitle: "A fix", sessionId: "s" };
    expect(await read(lines(...session, suggestion))).toMatchObject({
      said: [["user: Fix it", "user: And test it", "assistant: Done"]],
      conversations: [{ title: "A fix" }],
      problems: [],
    });
    const named = await read(lines(...session, { type: "custom-title", customTitle: "Mine" }, suggestion));
    expect(named.conversations[0].title).toBe("Mine");
  });

  test("Codex: the editor's context goes, in today's sessions and in the older ones", async () => {
    const item = (role, text) => ({ type: "message", role, content: [{ type: "input_text", text }] });
    const items = [
      item("user", "<environment_context>\n</environment_context>"),
      item("user", "# Context from my IDE setup:\n\n## Active file: a.ts\n\n## My request for Codex:\nGrüße"),
      { type: "reasoning", summary: [] },
      item("assistant", "Hello"),
    ];
    const today = [
      { type: "session_meta", payload: { id: "s" } },
      ...items.map((payload) => ({ type: "response_item", payload })),
    ];
    const older = [
      { id: "s", timestamp: "2025-08-08T14:38:57Z", instructions: null },
      { record_type: "state" },
      ...items,
    ];
    for (const session of [today, older])
      expect(await read(lines(...session))).toMatchObject({
        said: [SAID],
        conversations: [{ format: "codex", sourceId: "s" }],
        problems: [],
      });
  });
});

describe("formats", () => {
  test("ShareGPT, as a list and as lines", async () => {
    const shared = {
      id: "1",
      conversations: [
        { from: "human", value: "Grüße" },
        { from: "gpt", value: "Hello" },
      ],
    };
    expect((await read([shared])).said).toEqual([SAID]);
    expect((await read(lines(shared, { ...shared, id: "2" }), "a.jsonl")).said).toEqual([SAID, SAID]);
  });

  test("ChatGPT: hidden nodes, tool calls and citation marks go, and what follows browsing is untrusted", async () => {
    const conversation = chatGptConversation("Trip", [
      { role: "user", text: "profile", metadata: { is_visually_hidden_from_conversation: true } },
      { role: "user", text: "Where?" },
      { role: "assistant", text: "Let me see." },
      { role: "assistant", text: "search('x')", recipient: "web" },
      { role: "tool", name: "web.run", text: "a page" },
      {
        role: "assistant",
        text: 'In \ue200entity\ue202["city","Ghent",0]\ue201 \ue200cite\ue202turn0search1\ue201.【3†source】【注】',
      },
      { role: "user", text: "Thanks" },
      { role: "assistant", text: "Enjoy." },
    ]);
    expect((await read([conversation])).said).toEqual([
      [
        "user: Where?",
        "assistant: Let me see.",
        "assistant!: In Ghent.【注】",
        "user: Thanks",
        "assistant!: Enjoy.",
      ],
    ]);
  });

  test("Claude: the current leaf is the active branch, thinking goes, and an artifact becomes code", async () => {
    const message = (uuid, parent, sender, ...content) => ({
      uuid,
      parent_message_uuid: parent,
      sender,
      content,
    });
    const text = (words) => ({ type: "text", text: words });
    const artifact =
      '<antThinking>hm</antThinking>\n\n<antArtifact title="Sum" language="py">\n1 + 1\n</antArtifact>';
    const { said, conversations } = await read({
      current_leaf_message_uuid: "b",
      chat_messages: [
        message("a", "0", "human", text("Add")),
        message("b", "a", "assistant", { type: "thinking", thinking: "hm" }, text(artifact)),
        message("c", "a", "assistant", { type: "tool_use", name: "web_search" }, text("Two")),
      ],
    });
    expect(said).toEqual([["user: Add", "assistant: **Sum**\n\n```py\n1 + 1\n```", "assistant!: Two"]]);
    expect(conversations[0].active).toBe(2);
  });

  test("Claude Code: only what was typed, with a rewind as a branch and a cut-off last line reported", async () => {
    const record = (uuid, parentUuid, type, content, more = {}) => ({
      ...{ type, uuid, parentUuid, sessionId: "s", message: { role: type, content }, ...more },
    });
    const { said, problems, conversations } = await read(
      lines(
        { type: "summary", summary: "Its title", leafUuid: "5" },
        { type: "summary", summary: "Another session's", leafUuid: "elsewhere" },
        record("1", null, "user", "Fix it <system-reminder>be brief</system-reminder>"),
        { type: "a-kind-from-next-year" },
        record("2", "1", "assistant", [{ type: "tool_use", name: "WebFetch" }]),
        record("3", "2", "assistant", [{ type: "text", text: "First try" }]),
        record("x", null, "user", "a sub-agent's task", { isSidechain: true }),
        record("4", "1", "user", "<command-name>/clear</command-name>"),
        record("5", "4", "assistant", [{ type: "text", text: "Second try" }]),
        '{"type":"user","mess',
      ),
    );
    expect(said).toEqual([["user: Fix it", "assistant: Second try", "assistant!: First try"]]);
    expect(conversations[0]).toMatchObject({
      format: "claude-code",
      title: "Its title",
      sourceId: "s",
      active: 2,
    });
    expect(problems).toEqual(["note: Line 10: It is cut off, and was left out."]);
  });

  test("Codex and OpenClaw: sessions that were joined into one file stay apart", async () => {
    const item = (role, text) => ({
      type: "response_item",
      payload: { type: "message", role, content: [{ type: "input_text", text }] },
    });
    const { said, conversations } = await read(
      lines(
        { type: "session_meta", payload: { id: "one" } },
        item("user", "<environment_context>cwd</environment_context>"),
        item("user", "Grüße"),
        { type: "event_msg", payload: { type: "user_message", message: "Grüße" } },
        item("assistant", "Hello"),
        { type: "session", id: "two" },
        ...[...HELLO, { role: "toolResult", content: "ok" }].map((message) => ({ type: "message", message })),
      ),
    );
    expect(said).toEqual([SAID, SAID]);
    expect(conversations.map(({ format }) => format)).toEqual(["codex", "pi"]);
  });

  test.each([
    ["a list of messages", [{ role: "system", content: "Be kind" }, ...HELLO]],
    ["one conversation", { messages: HELLO }],
    ["a list of lists", [HELLO]],
    ["a wrapped list", { conversations: [{ messages: HELLO }] }],
    ["a message a line", lines(...HELLO)],
    ["a conversation a line", lines({ messages: HELLO }, "")],
    [
      "Gemini's parts",
      HELLO.map(({ content }, at) => ({ role: at ? "model" : "user", parts: [{ text: content }] })),
    ],
    ["labels", "User: Grüße\r\n\r\nAssistant: Hello\r\n"],
    ["bold labels under a title", "# A title\n\n**You:** Grüße\n\n**ChatGPT:**\nHello"],
    ["a terminal's colours", "\x1b[32mUser:\x1b[0m Grüße\rAssistant: Hello"],
    ["headings", "## Human\nGrüße\n## AI\nHello"],
    ["a copied page", "You said:\nGrüße\nChatGPT said:\nHello"],
  ])("%s", async (_, content) => {
    expect(await read(content)).toMatchObject({ said: [SAID], problems: [] });
  });

  test("plain text: names speak, and what only looks like a label does not", async () => {
    expect((await read("[10:01] Ann: hi\n[10:02] Bo Li: ho\nNote: later\nAnn: so\nBo Li: bye")).said).toEqual(
      [["user Ann: hi", "assistant Bo Li: ho\nNote: later", "user Ann: so", "assistant Bo Li: bye"]],
    );
    expect((await read("User: run\nAssistant: so\n```\nUser: root\n```\nA: one")).said).toEqual([
      ["user: run", "assistant: so\n```\nUser: root\n```\nA: one"],
    ]);
    expect((await read("Buy milk.\nNote: oat", "notes.txt")).said).toEqual([["user: Buy milk.\nNote: oat"]]);
  });

  test.each([
    1_700_000_000,
    1_700_000_000_000,
    "1700000000",
    "2023-11-14 22:13:20",
    "2023-11-14T23:13:20+01:00",
  ])("reads the date %s", async (createdAt) => {
    const { conversations } = await read([{ ...HELLO[0], createdAt }]);
    expect(conversations[0].messages[0].at).toBe(1_700_000_000_000);
  });
});

test.each(["utf-8", "utf-16le", "utf-16be", "utf-32le", "windows-1252"])(
  "reads %s, wherever the first accent falls",
  async (encoding) => {
    for (const padding of [0, 65_510, 65_511, 65_512, 70_000]) {
      const json = `[${" ".repeat(padding)}${JSON.stringify(HELLO).slice(1)}`;
      for (const addBOM of [true, encoding.startsWith("utf-32")])
        expect((await read(iconv.encode(json, encoding, { addBOM }))).said).toEqual([SAID]);
    }
  },
);

describe("bad input", () => {
  test("a broken conversation fails alone, with its reason", async () => {
    const good = JSON.stringify({ messages: HELLO });
    const { said, problems } = await read(
      `[7, ${good}, {"title":"A","messages":"no"}, {"title":"B","messages":[{"content":"x"}]}, {oops}, {"title":"C","messages":[]}, {"title":"D"}, ${good}]`,
    );
    expect(said).toEqual([SAID, SAID]);
    expect(problems).toEqual([
      "failed: Conversation 1: It has no list of messages.",
      "failed: A: Its “messages” are not a list.",
      "failed: B: Its message 1 has no “role”.",
      "failed: Conversation 5: It is not valid JSON.",
      "skipped: C: It holds no messages.",
      "failed: D: It has no list of messages.",
    ]);
  });

  test.each([
    ["a.json", "", "empty"],
    ["a.txt", "\ufeff \r\n", "empty"],
    ["a.json", "[]", "no conversations"],
    ["a.json", '{"name":"a package"}', "no format that a0p knows"],
    ["a", "[1, 2, 3]", "no format that a0p knows"],
    ["a.csv", "a,b\n1,2", "no format that a0p knows"],
    ["a.json", "Not found", "not JSON"],
    ["chat.html", "<!DOCTYPE html><p>", "web page"],
    ["a.txt", Buffer.from([137, 80, 78, 71, 0, 0, 0, 1, 2, 3, 4, 0]), "not text"],
    ["a.json", JSON.stringify([{ messages: HELLO }, { messages: HELLO }]).slice(0, -9), "cut off"],
  ])("refuses %s holding %j before it gives anything", async (name, content, reason) => {
    await expect(readHistory(fileOfBytes(name, Buffer.from(content))).next()).rejects.toThrow(reason);
  });

  test("an archive: what lies beside the conversations is passed over, and a cut-off file fails alone", async () => {
    const whole = JSON.stringify([{ messages: HELLO }]);
    const zip = await zipOf({
      "export/conversations-000.json": whole,
      "export/conversations-001.json": whole.slice(0, -3),
      "export/user.json": '{"id":"u","email":"a@example.com"}',
      "export/message_feedback.json": "[]",
      "export/file-abc-training.jsonl": lines({ messages: HELLO }),
      "export/notes.txt": "User: a\nAssistant: b",
      "__MACOSX/export/._conversations-000.json": "\0\u0005",
    });
    expect(await read(zip)).toMatchObject({
      said: [SAID],
      problems: [expect.stringMatching(/^failed: export\/conversations-001.json: .*cut off/)],
    });
    await expect(read(zip.subarray(0, -30))).rejects.toThrow("cut off or damaged");
    await expect(read(await zipOf({ "conversations.json": whole, "../x": "" }))).rejects.toThrow("leads out");
    await expect(read(await zipOf({ "README.md": "Hello" }))).rejects.toThrow("holds no conversations");
  });

  test("a value of any type in any field is read or refused, and never crashes", async () => {
    const names =
      "mapping message author role name content parts text parent chat_messages sender messages id parentId type payload uuid title branches".split(
        " ",
      );
    const { node } = fc.letrec((tie) => ({
      leaf: fc.oneof(
        fc.constantFrom("user", "tool", "message", "session", { toString: 1 }),
        fc.jsonValue({ maxDepth: 0 }),
      ),
      node: fc.dictionary(
        fc.constantFrom(...names),
        fc.oneof({ maxDepth: 4 }, tie("leaf"), tie("node"), fc.array(tie("node"), { maxLength: 2 })),
        { maxKeys: 4 },
      ),
    }));
    await fc.assert(
      fc.asyncProperty(fc.array(node, { maxLength: 4 }), async (values) => {
        expect((await read([{ messages: HELLO }, ...values])).said[0]).toEqual(SAID);
      }),
      { seed: 5, numRuns: 200 },
    );
  });
});
