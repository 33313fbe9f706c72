import { splitHidden } from "@/components/chat/messages/hidden-characters";

/** Every control character but tab and newline, and the marks that override the direction of text. */
const CONTROLS = /(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Works one character at a time, so an escape code that is split between two pieces is harmless too. */
export const safeText = (text: string) => text.replaceAll("\r", "").replace(CONTROLS, "\ufffd");

/** For a line of a0p's own, which a title or a name must not be able to end. */
export const safeLine = (text: string) => safeText(text).replace(/\s+/g, " ").trim();

const asEscapes = (character: string) =>
  character
    .split("")
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
    .join("");

/** JSON that reads back as the same value, with nothing in it that the eye would miss. */
export function exactJson(value: unknown): string {
  return splitHidden(JSON.stringify(value ?? null, null, 2))
    .map(({ text, codePoint }) => (codePoint ? asEscapes(text) : text))
    .join("");
}
