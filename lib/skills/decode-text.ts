import { detectEncoding, loadCodecs } from "@/lib/workspace/text-encoding";

/** Undefined if the bytes are not text. */
export async function decodeText(bytes: Buffer): Promise<string | undefined> {
  const encoding = detectEncoding(bytes);
  return encoding && (await loadCodecs()).decode(bytes, encoding);
}
