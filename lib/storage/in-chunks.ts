import type { Content } from "./storage";

export interface Chunk {
  bytes: Buffer;
  isLast: boolean;
}

/** The same bytes in pieces of `size`. Only the last is shorter, and there is always a last. */
export async function* inChunks(content: Content, size: number): AsyncGenerator<Chunk> {
  let held: Uint8Array[] = [];
  let heldBytes = 0;
  for await (const piece of content instanceof Uint8Array ? [content] : content) {
    held.push(piece);
    heldBytes += piece.length;
    if (heldBytes <= size) continue;
    let rest = Buffer.concat(held);
    for (; rest.length > size; rest = rest.subarray(size))
      yield { bytes: rest.subarray(0, size), isLast: false };
    [held, heldBytes] = [[rest], rest.length];
  }
  yield { bytes: Buffer.concat(held), isLast: true };
}
