import { messageOf } from "@/engine/errors";

/** A server action takes no more, and an export is about a twentieth of it. */
const MOST_BYTES = 900_000;

/** JSON begins with an ASCII character, so UTF-16 shows in the first two bytes, with a mark or without. */
function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || second === 0) return new TextDecoder("utf-16le").decode(bytes);
  if ((first === 0xfe && second === 0xff) || first === 0) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** Throws an error whose message is fit to show. */
export async function readJsonFile(file: Blob): Promise<unknown> {
  if (file.size > MOST_BYTES) throw new Error("This file is too large to be an export of the seeds.");
  const text = decode(new Uint8Array(await file.arrayBuffer())).trim();
  if (text === "") throw new Error("This file is empty.");
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(
      text.startsWith("{")
        ? `This file's JSON is cut off or damaged: ${messageOf(error)}`
        : "This file is not JSON.",
    );
  }
}
