import { pipeline, Readable } from "node:stream";
import { createGunzip, createGzip } from "node:zlib";
import { z } from "zod";
import { readBytes } from "./byte-reader";
import { damaged } from "./envelope";

const record = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("start"),
    createdAt: z.string(),
    /** When each migration that the database had was made. */
    migrations: z.array(z.number()),
    secret: z.string(),
  }),
  z.object({
    type: z.literal("rows"),
    table: z.string(),
    columns: z.array(z.string()),
    /** Each value as PostgreSQL writes it. */
    rows: z.array(z.array(z.string().nullable())),
  }),
  z.object({ type: z.literal("sequence"), name: z.string(), value: z.string() }),
  z.object({
    type: z.literal("entry"),
    path: z.string(),
    kind: z.enum(["file", "folder", "link"]),
    mode: z.int(),
    size: z.int(),
    modifiedMs: z.number(),
    target: z.string().nullable(),
  }),
]);

export type BackupRecord = z.infer<typeof record>;
export type RecordOf<Type> = Extract<BackupRecord, { type: Type }>;

/** Bytes are the content of the file whose entry came last. */
export type Frame = BackupRecord | Uint8Array;

const [RECORD, BYTES] = [0, 1];

async function* framed(frames: AsyncIterable<Frame>): AsyncGenerator<Uint8Array> {
  for await (const frame of frames) {
    const isBytes = frame instanceof Uint8Array;
    const payload = isBytes ? frame : Buffer.from(JSON.stringify(frame));
    const head = Buffer.from([isBytes ? BYTES : RECORD, 0, 0, 0, 0]);
    head.writeUInt32BE(payload.length, 1);
    yield Buffer.concat([head, payload]);
  }
}

// A failure reaches whoever reads the last stream.
const through = (source: AsyncIterable<Uint8Array>, stream: ReturnType<typeof createGzip>) =>
  pipeline(Readable.from(source, { objectMode: false }), stream, () => {});

export const packFrames = (frames: AsyncIterable<Frame>): AsyncIterable<Uint8Array> =>
  through(framed(frames), createGzip({ level: 1, chunkSize: 65_536 }));

async function* unpackFrames(packed: AsyncIterable<Uint8Array>): AsyncGenerator<Frame> {
  const reader = readBytes(through(packed, createGunzip({ chunkSize: 65_536 })));
  try {
    for (let head = await reader.take(5); head.length > 0; head = await reader.take(5)) {
      const payload = await reader.take(head.readUInt32BE(1));
      yield head[0] === BYTES ? payload : record.parse(JSON.parse(payload.toString()));
    }
  } finally {
    await reader.close();
  }
}

export type Records = ReturnType<typeof readRecords>;

/** Reads a backup's parts in their order. */
export function readRecords(packed: AsyncIterable<Uint8Array>) {
  const frames = unpackFrames(packed);
  let ahead: IteratorResult<Frame> | undefined;
  async function take<Taken extends Frame>(
    isWanted: (frame: Frame) => frame is Taken,
  ): Promise<Taken | undefined> {
    ahead ??= await frames.next();
    if (ahead.done || !isWanted(ahead.value)) return undefined;
    const taken = ahead.value;
    ahead = undefined;
    return taken;
  }
  async function* takeAll<Taken extends Frame>(
    isWanted: (frame: Frame) => frame is Taken,
  ): AsyncGenerator<Taken> {
    for (let frame = await take(isWanted); frame; frame = await take(isWanted)) yield frame;
  }
  const ofType =
    <Type extends BackupRecord["type"]>(type: Type) =>
    (frame: Frame): frame is RecordOf<Type> =>
      !(frame instanceof Uint8Array) && frame.type === type;

  return {
    async start(): Promise<RecordOf<"start">> {
      const start = await take(ofType("start"));
      if (!start) throw damaged("at its start");
      return start;
    },
    /** Those that come next, as far as they are of this type. */
    each: <Type extends BackupRecord["type"]>(type: Type) => takeAll(ofType(type)),
    content: () => takeAll((frame) => frame instanceof Uint8Array),
    async end(): Promise<void> {
      if (!(ahead ?? (await frames.next())).done) throw damaged("in the order of its parts");
    },
    close: async () => void (await frames.return(undefined)),
  };
}
