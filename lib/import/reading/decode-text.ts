import { isAscii } from "node:buffer";
import { detectEncoding, loadCodecs } from "@/lib/workspace/text-encoding";
import { unknownFormat } from "./refusals";

const SAMPLE_BYTES = 8192;

/** A sample that ends inside a UTF-8 character must not count against UTF-8. */
function withoutCutCharacter(sample: Buffer): Buffer {
  const lead = sample.subarray(-4).findLastIndex((byte) => byte >= 0xc0);
  return lead < 0 || sample.length < SAMPLE_BYTES ? sample : sample.subarray(0, lead - 4);
}

/** Text in any encoding that `detectEncoding` knows. While it is all ASCII, the choice is left open. */
export async function* decodeText(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const codecs = await loadCodecs();
  let decoder: ReturnType<typeof codecs.getDecoder> | undefined;
  let sample = Buffer.alloc(0);
  let atStart = true;

  function decodeSample(): string {
    const held = sample;
    const encoding = detectEncoding(withoutCutCharacter(held));
    if (!encoding && atStart) throw unknownFormat("This file is not text.");
    const chosen = atStart || encoding === "windows-1252" ? (encoding ?? "utf-8") : "utf-8";
    [sample, atStart] = [Buffer.alloc(0), false];
    if (chosen === "utf-8" && isAscii(held)) return held.toString("latin1");
    decoder = codecs.getDecoder(chosen);
    return decoder.write(held);
  }

  for await (const chunk of bytes) {
    if (decoder) yield decoder.write(Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length));
    else {
      sample = Buffer.concat([sample, chunk]);
      // Too little of what is not ASCII may have come yet to tell UTF-8 by.
      const undecided = !isAscii(sample.subarray(-4)) && isAscii(sample.subarray(0, -4));
      if (sample.length >= SAMPLE_BYTES && !undecided) yield decodeSample();
    }
  }
  if (sample.length > 0) yield decodeSample();
  yield decoder?.end() ?? "";
}
