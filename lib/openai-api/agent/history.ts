import { AppError } from "@/engine/errors";
import {
  type FilePart,
  instructionsIn,
  isInstruction,
  type Message,
  type TextPart,
} from "@/lib/completions/messages";
import { sha256 } from "@/lib/secrets/digest";

/** All that one side said before the other spoke. */
export interface Speech {
  role: "user" | "assistant";
  parts: (TextPart | FilePart)[];
}

export interface History {
  instructions: string;
  /** The user's and the assistant's by turns. */
  earlier: Speech[];
  asked: Speech;
  /** Names the history up to and with `asked`. */
  digest: string;
  /** The `digest`s that its earlier requests had. */
  earlierDigests: string[];
  /** What the client says that it was last told, and the `digest` of the request that it was told this for. */
  previous?: { digest: string; answer: string };
}

export const wordsOf = ({ parts }: Speech) =>
  parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n\n");

function toSpeeches(messages: readonly Message[]): Speech[] {
  const speeches: Speech[] = [];
  for (const message of messages) {
    if (isInstruction(message)) continue;
    if (message.role === "tool" || (message.role === "assistant" && message.tool_calls?.length)) {
      throw new AppError(
        "invalid",
        "The model a0p runs its own tools, and takes no tool calls or results. Use a slot as the model for those.",
      );
    }
    const role = message.role === "user" ? "user" : "assistant";
    const last = speeches.at(-1);
    if (last?.role === role) last.parts.push(...message.content);
    else speeches.push({ role, parts: [...message.content] });
  }
  return speeches;
}

/**
 * The instructions are no part of a digest, since many clients put the time in them. Nor are the assistant's
 * blanks, which clients trim.
 */
export function readHistory(messages: readonly Message[], endUser: string): History {
  const earlier = toSpeeches(messages);
  let digest = sha256(endUser);
  const digests = earlier.map((speech) => {
    const files = speech.parts.flatMap((part) => (part.type === "file" ? part.url : []));
    const words = speech.role === "user" ? wordsOf(speech) : withoutBlanks(wordsOf(speech));
    digest = sha256(JSON.stringify([digest, speech.role, words, files]));
    return digest;
  });
  const asked = earlier.pop();
  if (asked?.role !== "user")
    throw new AppError("invalid", "For the model a0p, the last message must be the user's.");
  const [answered, answer] = [digests.at(-3), earlier.at(-1)];
  const previous = answered && answer ? { digest: answered, answer: wordsOf(answer) } : undefined;
  const earlierDigests = digests.filter((_, at) => earlier[at]?.role === "user");
  return { instructions: instructionsIn(messages), earlier, asked, digest, earlierDigests, previous };
}

export const withoutBlanks = (text: string) => text.replace(/\s+/g, "");
