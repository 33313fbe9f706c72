export type ByteReader = ReturnType<typeof readBytes>;

export function readBytes(source: AsyncIterable<Uint8Array>) {
  const pieces = source[Symbol.asyncIterator]();
  let held = Buffer.alloc(0);
  return {
    /** Fewer only at the end. */
    async take(count: number): Promise<Buffer> {
      const parts: Uint8Array[] = [held];
      for (let size = held.length; size < count; ) {
        const { done, value } = await pieces.next();
        if (done) break;
        parts.push(value);
        size += value.length;
      }
      const all = parts.length === 1 ? held : Buffer.concat(parts);
      held = all.subarray(count);
      return all.subarray(0, count);
    },
    close: async () => void (await pieces.return?.()),
  };
}
