import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startApp } from "@/tests/support/app";
import { importFile } from "@/tests/support/imports";

const DATA = join(import.meta.dirname, "../../../shared/data");

/** For each usable conversation, the user's and the assistant's messages on its active branch. */
const EXPECTED = {
  "exports/chatgpt-export.json": { format: "chatgpt", said: ["2+2", "3+3"] },
  "exports/chatgpt-tree.json": { format: "chatgpt", said: ["3+3"] },
  "exports/chatgpt-modern-export.json": { format: "chatgpt", said: ["1+1", "2+2"], failed: 1 },
  "exports/chatgpt-citations.json": { format: "chatgpt", said: ["0+1"] },
  "exports/claude-conversations.json": { format: "claude", said: ["1+1", "2+2"] },
  "exports/claude-single-chat.json": { format: "claude", said: ["2+2"] },
  "jsonl/claude-code-session.jsonl": { format: "claude-code", said: ["2+3"] },
  "jsonl/claude-code-representative.jsonl": { format: "claude-code", said: ["4+3"] },
  "jsonl/codex-session.jsonl": { format: "codex", said: ["2+2"] },
  "jsonl/pi-session.jsonl": { format: "pi", said: ["2+3"] },
};

const utf16 = (text: string) => Buffer.from(text, "utf16le");
const SAVED_AS = [
  (text) => `\ufeff${text}`,
  (text) => text.replaceAll("\n", "\r\n"),
  (text) => utf16(text),
  (text) => utf16(text).swap16(),
  (text) => utf16(`\ufeff${text.replaceAll("\n", "\r\n")}`),
  (text) => utf16(`\ufeff${text}`).swap16(),
];

describe.skipIf(!existsSync(DATA))("the files of ../shared/data", () => {
  let app;
  const seen = new Set();
  const get = async (path: string) => (await app.api(path)).json();
  beforeAll(async () => {
    app = await startApp();
  });
  afterAll(() => app.stop());

  test.each(Object.entries(EXPECTED))(
    "%s, however it was saved",
    async (path, { format, said, failed = 0 }) => {
      const text = readFileSync(join(DATA, path), "utf8");
      const first = await importFile(app, basename(path), text);
      expect(first).toMatchObject({
        status: "done",
        imported: said.length,
        skipped: 0,
        failed,
        formats: [format],
      });
      expect(first.problems).toHaveLength(failed);

      const added = (await get("/api/chat")).conversations.filter(({ id }) => !seen.has(id));
      const counts = [];
      for (const { id } of added) {
        seen.add(id);
        const { messages } = await get(`/api/chat/${id}`);
        expect(JSON.stringify(messages)).not.toMatch(
          /†|<ant(Thinking|Artifact)|<command-name>|<environment_context>/,
        );
        counts.push(
          ["user", "assistant"].map((side) => messages.filter(({ role }) => role === side).length).join("+"),
        );
      }
      expect(counts.sort()).toEqual(said);

      // It is skipped only if every message reads exactly as before.
      for (const save of SAVED_AS) {
        const again = await importFile(app, "saved-again", save(text));
        expect(again).toMatchObject({
          status: "done",
          imported: 0,
          skipped: said.length,
          failed,
          messages: 0,
        });
      }
    },
  );
});
