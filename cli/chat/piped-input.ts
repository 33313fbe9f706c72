import { once } from "node:events";
import { fstatSync } from "node:fs";
import { AppError } from "@/engine/errors";
import { LIMITS } from "@/engine/limits";
import { detectEncoding, loadCodecs } from "@/lib/workspace/text-encoding";

const SOCKET_WAIT_MS = 1000;

/** The text on standard input, in whatever encoding it was saved. */
export async function readPipedInput(hasQuestion: boolean): Promise<string> {
  const { stdin } = process;
  if (stdin.isTTY) return "";
  // A shell gives a pipe or a file. A program that starts this one may leave a socket open and never write.
  if (hasQuestion && fstatSync(stdin.fd).isSocket()) {
    const heard = await once(stdin, "readable", { signal: AbortSignal.timeout(SOCKET_WAIT_MS) }).catch(
      () => false,
    );
    if (!heard) return "";
  }
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stdin) {
    size += chunk.length;
    if (size > LIMITS.jsonBytes) {
      const limit = LIMITS.messageChars.toLocaleString("en");
      throw new AppError("too_large", `The piped input is too long: a message may hold ${limit} characters.`);
    }
    chunks.push(chunk);
  }
  if (size === 0) return "";
  const bytes = Buffer.concat(chunks);
  const encoding = detectEncoding(bytes);
  if (!encoding)
    throw new AppError("invalid", "The piped input is not text. Attach such a file in the browser.");
  return (await loadCodecs()).decode(bytes, encoding);
}
