import { z } from "zod";
import { cleanText, isCleanText } from "@/engine/text/clean-text";

// Messages in the shape of OpenAI's chat completions, which /api/ai takes too.

/** Mended, not refused: a client resends its history, so one bad byte would fail every later request. */
const toText = (text: string) => ({
  type: "text" as const,
  text: cleanText(text),
  mended: !isCleanText(text),
});

const dataUrl = z
  .string()
  .regex(/^data:[^,]{0,500};base64,/, "must be a base64 data: URL; a0p does not fetch a file for a client");

const textPart = z.object({ type: z.literal("text"), text: z.string() });
const imagePart = z.object({ type: z.literal("image_url"), image_url: z.object({ url: dataUrl }) });
const filePart = z.object({
  type: z.literal("file"),
  file: z.object({ file_data: dataUrl, filename: z.string().optional() }),
});
const anyPart = z.discriminatedUnion("type", [textPart, imagePart, filePart]);

export type TextPart = ReturnType<typeof toText>;
export type FilePart = { type: "file"; url: string; mediaType: string; filename?: string };

function toPart(part: z.output<typeof anyPart>): TextPart | FilePart {
  if (part.type === "text") return toText(part.text);
  const url = part.type === "file" ? part.file.file_data : part.image_url.url;
  const mediaType = url.slice("data:".length, url.indexOf(";")).toLowerCase();
  return { type: "file", url, mediaType, filename: part.type === "file" ? part.file.filename : undefined };
}

const words = z
  .union([z.string(), z.array(textPart)], "must be a string, or a list of text parts")
  .transform((sent) => (typeof sent === "string" ? [toText(sent)] : sent.map(({ text }) => toText(text))));

const wordsAndFiles = z
  .union(
    [z.string(), z.array(anyPart).max(1000)],
    "must be a string, or a list of text, image_url and file parts",
  )
  .transform((sent) => (typeof sent === "string" ? [toText(sent)] : sent.map(toPart)));

export const toolCall = z.object({
  id: z.string().min(1),
  type: z.literal("function").default("function"),
  function: z.object({ name: z.string().min(1), arguments: z.string().describe("JSON") }),
});

const message = z.discriminatedUnion(
  "role",
  [
    z.object({ role: z.enum(["system", "developer"]), content: words }),
    z.object({ role: z.literal("user"), content: wordsAndFiles }),
    z.object({
      role: z.literal("assistant"),
      content: words.nullish().transform((parts) => parts ?? []),
      tool_calls: z.array(toolCall).nullish(),
    }),
    z.object({ role: z.literal("tool"), content: words, tool_call_id: z.string() }),
  ],
  'must be "system", "developer", "user", "assistant" or "tool"',
);

export const messages = z.array(message).min(1, "must hold a message").max(10_000);

export type Message = z.output<typeof message>;
export type ToolCall = z.output<typeof toolCall>;

export const isInstruction = ({ role }: Message) => role === "system" || role === "developer";

/** The system and developer messages as one text, wherever they stand. */
export function instructionsIn(all: readonly Message[]): string {
  return all
    .filter(isInstruction)
    .flatMap(({ content }) => content.flatMap((part) => (part.type === "text" ? part.text : [])))
    .join("\n\n");
}
