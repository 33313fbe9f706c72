import { clipLine } from "@/engine/text/clip";
import { fenced } from "@/engine/text/fenced";
import type { FileToZip } from "@/lib/archive/write-zip";
import type { ExportedConversation, ExportedMessage } from "./read-conversations";

/** By this an import knows the file, which it would otherwise add as a second copy. */
export const MARKDOWN_MARK = "<!-- Exported from a0p -->";
/** Even at four bytes each, a name stays within 255. */
const NAME_CHARS = 55;

const asLine = (text: string) => clipLine(text, 300).replace(/[\\`*_[\]<>#&|~]/g, "\\$&");
const minuteOf = (instant: string) => `${instant.slice(0, 16).replace("T", " ")} UTC`;

function sectionOf(
  { role, name, content, quoted, createdAt, files = [], tools = [] }: ExportedMessage,
  number: number,
): string {
  const speaker = name ? asLine(name) : role === "user" ? "User" : "Assistant";
  const blocks = [
    `## ${number}. ${speaker} · ${minuteOf(createdAt)}`,
    quoted && `> Quoted:\n\n${fenced(quoted)}`,
    ...files.map(({ filename }) => `> File: ${asLine(filename)}`),
    ...tools.map(({ summary, state }) => `> Tool: ${asLine(summary)} (${state})`),
    content,
  ];
  // An answer that was stopped inside a block of code must not swallow the rest of the file.
  const fences = content.match(/^```/gm)?.length ?? 0;
  return `\n${blocks.filter(Boolean).join("\n\n")}\n${fences % 2 ? "```\n" : ""}`;
}

export async function* asMarkdown({
  heading,
  messages,
  branches,
}: ExportedConversation): AsyncGenerator<string> {
  yield `${MARKDOWN_MARK}\n\n# ${asLine(heading.title)}\n`;
  const numbers = new Map<string | null, number>();
  const section = (message: ExportedMessage) =>
    sectionOf(message, numbers.set(message.id, numbers.size + 1).size);
  for await (const message of messages) yield section(message);

  let previous: string | undefined;
  for await (const message of branches || []) {
    const from = numbers.get(message.parentId);
    if (message.parentId !== previous)
      yield `\n# Another branch, ${from ? `after message ${from}` : "from the start"}\n`;
    yield section(message);
    previous = message.id;
  }
}

/** The names are ones that Windows and macOS take, and differ in more than their case. */
export async function* markdownFiles(
  conversations: AsyncIterable<ExportedConversation>,
): AsyncGenerator<FileToZip> {
  const taken = new Set<string>();
  for await (const conversation of conversations) {
    const { title, createdAt } = conversation.heading;
    const words = title.normalize("NFC").replace(/[<>:"/\\|?*.\p{Cc}\p{Cf}]/gu, " ");
    const stem = `${createdAt.slice(0, 10)} ${clipLine(words, NAME_CHARS)}`.trim();
    let name = stem;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${stem} (${copy})`;
    taken.add(name.toLowerCase());
    yield { path: `${name}.md`, content: asMarkdown(conversation) };
  }
}
