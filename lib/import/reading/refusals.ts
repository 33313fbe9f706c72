import { AppError } from "@/engine/errors";
import { LIMITS } from "@/engine/limits";

const KNOWN =
  "a0p reads exports of ChatGPT, Claude and a0p (zip or JSON), transcripts of Claude Code, Codex and OpenClaw, " +
  "lists of messages in JSON or JSON Lines, and plain text.";

export const unknownFormat = (what = "This file is in no format that a0p knows.") =>
  new AppError("invalid", `${what} ${KNOWN}`);

/** In an archive, such a file is one of the many that lie beside the conversations. */
export const isUnknownFormat = (error: AppError) => error.message.endsWith(KNOWN);

export const emptyFile = () => unknownFormat("This file is empty.");

export const TOO_LARGE = `It is too large: one conversation may hold ${LIMITS.importValueChars / 1e6} million characters, in ${LIMITS.importMessages.toLocaleString("en")} messages.`;
