import type { IncidentKind } from "@/engine/surfaces/fault";
import type { Heard } from "@/engine/surfaces/message";
import type { Ears } from "../bot";

/** What a payload comes to. Undefined is for what is none of the bot's business. */
export type Reading = Heard | { type: "incident"; kind: IncidentKind; detail?: string } | undefined;

export const incident = (kind: IncidentKind, detail?: string): Reading => ({
  type: "incident",
  kind,
  detail: detail?.slice(0, 100),
});

export async function handOn(reading: Reading, ears: Ears): Promise<void> {
  if (reading?.type === "incident") ears.note(reading.kind, reading.detail);
  else if (reading) await ears.hear(reading);
}

/** Takes a mention of the bot out, with the colon or comma that follows one at the start. */
export const withoutMention = (text: string, botId: string): string => {
  const mention = `<@!?${botId}(\\|[^<>]*)?>`;
  return text.replace(new RegExp(`^\\s*${mention}[:,]?|${mention} ?`, "g"), "").trim();
};

/** Somebody else's message, as it is quoted. */
export const withFileNames = (text: string, files: readonly { name?: string | null }[]): string =>
  [text, ...files.map(({ name }) => `(file: ${name ?? "unnamed"})`)].join("\n").trim();

/** It stands among the sender's own words, and another chose it, so it cannot be an address or a sentence of its own. */
export const mentionOf = (name: string): string => `@${name.replace(/[^\p{L}\p{M}\p{N} '-]+/gu, "_")}`;
