import { createCipheriv, createDecipheriv, createHash, randomBytes, scrypt } from "node:crypto";
import { AppError } from "@/engine/errors";
import { inChunks } from "@/lib/storage/in-chunks";
import { type ByteReader, readBytes } from "./byte-reader";

// docs/backup.md describes the format.
const MAGIC = Buffer.from("a0p-backup\n");
const VERSION = 1;
const HEADER = { version: 11, cost: 12, salt: 13, check: 29, checksum: 45, end: 53 };
const CIPHER = "aes-256-gcm";
const CHUNK_BYTES = 256 * 1024;
const TAG_BYTES = 16;
/** Set in the length of the last chunk. */
const LAST = 2 ** 31;
/** scrypt's N is 2 to this power: 128 MB and about a third of a second for each guess. */
const COST = 17;
const MAX_COST = 20;

const refusal = (message: string) => new AppError("invalid", message);
const cutOff = () => refusal("The backup is cut off: its end is missing. Copy it again.");
export const damaged = (where: string) =>
  refusal(`The backup has been changed or damaged ${where}. Use another copy.`);

function deriveKey(passphrase: string, salt: Buffer, cost: number): Promise<{ key: Buffer; check: Buffer }> {
  return new Promise((resolve, reject) =>
    // One keyboard types "é" as one character, another as two.
    scrypt(
      passphrase.normalize("NFC"),
      salt,
      48,
      { N: 2 ** cost, maxmem: 2 ** (MAX_COST + 11) },
      (error, bytes) =>
        error ? reject(error) : resolve({ key: bytes.subarray(0, 32), check: bytes.subarray(32) }),
    ),
  );
}

/** Tells a damaged header from a wrong passphrase. */
const checksumOf = (header: Buffer) =>
  createHash("sha256").update(header.subarray(0, HEADER.checksum)).digest().subarray(0, 8);

function nonceOf(index: number): Buffer {
  const nonce = Buffer.alloc(12);
  nonce.writeUIntBE(index, 6, 6);
  return nonce;
}

export async function* seal(
  plain: AsyncIterable<Uint8Array>,
  passphrase: string,
  cost = COST,
): AsyncGenerator<Buffer> {
  const salt = randomBytes(16);
  const { key, check } = await deriveKey(passphrase, salt, cost);
  const fields = Buffer.concat([MAGIC, Buffer.from([VERSION, cost]), salt, check]);
  const header = Buffer.concat([fields, checksumOf(fields)]);
  yield header;
  let index = 0;
  for await (const { bytes, isLast } of inChunks(plain, CHUNK_BYTES)) {
    const length = Buffer.alloc(4);
    length.writeUInt32BE(bytes.length + (isLast ? LAST : 0));
    const cipher = createCipheriv(CIPHER, key, nonceOf(index++)).setAAD(Buffer.concat([header, length]));
    yield Buffer.concat([length, cipher.update(bytes), cipher.final(), cipher.getAuthTag()]);
  }
}

async function unlock(reader: ByteReader, passphrase: string) {
  const header = await reader.take(HEADER.end);
  if (header.length === 0) throw refusal("The file is empty.");
  if (!header.subarray(0, MAGIC.length).equals(MAGIC.subarray(0, header.length)))
    throw refusal("That is not a backup of a0p. If it was zipped or packed since, unpack it first.");
  if (header.length < HEADER.end) throw cutOff();
  if (!checksumOf(header).equals(header.subarray(HEADER.checksum))) throw damaged("in its header");
  const cost = header.readUInt8(HEADER.cost);
  if (header[HEADER.version] !== VERSION || cost > MAX_COST)
    throw refusal("The backup is in a newer format than this a0p reads. Update a0p first.");
  const { key, check } = await deriveKey(passphrase, header.subarray(HEADER.salt, HEADER.check), cost);
  if (!check.equals(header.subarray(HEADER.check, HEADER.checksum)))
    throw refusal("The passphrase is wrong.");
  return { key, header };
}

/** Gives no byte that has not been authenticated. */
export async function* unseal(sealed: AsyncIterable<Uint8Array>, passphrase: string): AsyncGenerator<Buffer> {
  const reader = readBytes(sealed);
  async function exactly(count: number): Promise<Buffer> {
    const bytes = await reader.take(count);
    if (bytes.length < count) throw cutOff();
    return bytes;
  }
  try {
    const { key, header } = await unlock(reader, passphrase);
    for (let index = 0, isLast = false; !isLast; index++) {
      const where = `after byte ${(HEADER.end + index * (4 + CHUNK_BYTES + TAG_BYTES)).toLocaleString("en")}`;
      const length = await exactly(4);
      const size = length.readUInt32BE() % LAST;
      isLast = length.readUInt32BE() >= LAST;
      if (size > CHUNK_BYTES) throw damaged(where);
      const [body, tag] = [await exactly(size), await exactly(TAG_BYTES)];
      const decipher = createDecipheriv(CIPHER, key, nonceOf(index), { authTagLength: TAG_BYTES });
      const plain = decipher
        .setAAD(Buffer.concat([header, length]))
        .setAuthTag(tag)
        .update(body);
      try {
        decipher.final();
      } catch {
        throw damaged(where);
      }
      if (isLast && (await reader.take(1)).length > 0) throw damaged("after its end");
      yield plain;
    }
  } finally {
    await reader.close();
  }
}
