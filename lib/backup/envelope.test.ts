import { randomBytes } from "node:crypto";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import fc from "fast-check";
import { expect, it } from "vitest";
import { seal, unseal } from "./envelope";

const [HEADER, CHUNK, SEALED_CHUNK] = [53, 262_144, 262_164];
const sealed = (plain) => buffer(seal(Readable.from([plain]), "café au lait", 1));
const opened = (bytes, passphrase = "café au lait") => buffer(unseal(Readable.from([bytes]), passphrase));

it.each([0, 1, CHUNK, CHUNK + 1, 2 * CHUNK])(
  "gives back %i bytes, however the passphrase's accent is typed",
  async (size) => {
    const plain = randomBytes(size);
    expect(plain.equals(await opened(await sealed(plain), "café au lait".normalize("NFD")))).toBe(true);
  },
);

it("names a wrong passphrase, a cut, a change, and chunks that were swapped or added to", async () => {
  const bytes = await sealed(randomBytes(2 * CHUNK + 10));
  await expect(opened(bytes, "tea")).rejects.toThrow("The passphrase is wrong.");
  const chunk = (index) => bytes.subarray(HEADER + index * SEALED_CHUNK, HEADER + (index + 1) * SEALED_CHUNK);
  const header = bytes.subarray(0, HEADER);
  await expect(opened(Buffer.concat([header, chunk(1), chunk(0), chunk(2)]))).rejects.toThrow(
    "damaged after byte 53.",
  );
  await expect(opened(Buffer.concat([header, chunk(0), chunk(1)]))).rejects.toThrow("cut off");
  await expect(opened(Buffer.concat([bytes, Buffer.from("\n")]))).rejects.toThrow("after its end");

  const place = fc.oneof(
    fc.integer({ min: 11, max: HEADER + 8 }),
    fc.integer({ min: 11, max: bytes.length - 1 }),
  );
  await fc.assert(
    fc.asyncProperty(place, fc.integer({ min: 1, max: 255 }), async (at, flip) => {
      await expect(opened(bytes.subarray(0, at))).rejects.toThrow("cut off");
      const changed = Buffer.from(bytes);
      changed[at] ^= flip;
      // A longer length for the last chunk cannot be told from a cut.
      const isLastLength = Math.floor((at - HEADER - 2 * SEALED_CHUNK) / 4) === 0;
      await expect(opened(changed)).rejects.toThrow(isLastLength ? /damaged|cut off/ : "changed or damaged");
    }),
    { seed: 10, numRuns: 60 },
  );
});
