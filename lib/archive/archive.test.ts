import { randomBytes } from "node:crypto";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { afterAll, describe, expect, it, vi } from "vitest";
import { unzip, zipOf } from "@/tests/support/zip";
import { containedPath } from "./entry-path";
import { isZip, openZip } from "./read-zip";
import { writeZip } from "./write-zip";

const folder = await mkdtemp(path.join(tmpdir(), "a0p-archive-"));
afterAll(() => rm(folder, { recursive: true }));

const ROOMY = { entries: 100, unpackedBytes: 1024 * 1024 };

async function readAll(bytes: Buffer, limits = ROOMY) {
  const file = path.join(folder, "upload.zip");
  await writeFile(file, bytes);
  const zip = await openZip(file, limits);
  try {
    const texts: Record<string, string> = {};
    for (const each of zip.files) texts[each.path] = (await buffer(each.read())).toString();
    return texts;
  } finally {
    zip.close();
  }
}

const tableOfContents = (bytes: Buffer) => bytes.indexOf("PK\x01\x02");

describe("reading a zip", () => {
  it("gives its files, without what macOS adds", async () => {
    const bytes = await zipOf({
      "a/é.txt": "one",
      "__MACOSX/a/._é.txt": "x",
      "a/.DS_Store": "x",
      "b\\c.md": "",
    });
    expect(isZip(bytes)).toBe(true);
    expect(await readAll(bytes)).toEqual({ "a/é.txt": "one", "b/c.md": "" });
  });

  it.each(["../up.txt", "a/../../up.txt", "/top/file", "C:\\top\\file", "a\\..\\..\\up"])(
    "refuses %s",
    async (name) => {
      await expect(readAll(await zipOf({ "fine.txt": "x", [name]: "x" }))).rejects.toThrow(/leads out/);
    },
  );

  it("refuses a link", async () => {
    await expect(readAll(await zipOf({ door: { linkTo: "elsewhere" } }))).rejects.toThrow(/"door" is a link/);
  });

  it("names the limit that was passed", async () => {
    const bytes = await zipOf({ a: "x".repeat(600_000), b: "x".repeat(600_000) });
    await expect(readAll(bytes)).rejects.toMatchObject({
      status: 413,
      message: expect.stringContaining("1 MB"),
    });
    await expect(readAll(bytes, { ...ROOMY, entries: 1 })).rejects.toThrow(/may hold 1 entries/);
  });

  it("does not believe a stated size", async () => {
    const bytes = await zipOf({ big: "x".repeat(5_000_000) });
    bytes.writeUInt32LE(10, tableOfContents(bytes) + 24);
    await expect(readAll(bytes)).rejects.toThrow(/damaged at "big"/);
  });

  it("notices a wrong checksum and a cut", async () => {
    const bytes = await zipOf({ a: "some words" });
    await expect(readAll(bytes.subarray(0, -10))).rejects.toThrow(/cut off/);
    bytes.writeUInt32LE(1, tableOfContents(bytes) + 16);
    await expect(readAll(bytes)).rejects.toThrow(/damaged at "a"/);
  });

  it("never gives a path that leaves its folder", () => {
    const names = fc
      .array(fc.constantFrom("..", ".", "/", "\\", "a", "c:", " "))
      .map((parts) => parts.join(""));
    const staysInside = (name: string) => {
      const contained = containedPath(name);
      return contained === undefined || `${path.posix.resolve("/in", contained)}/`.startsWith("/in/");
    };
    fc.assert(fc.property(names, staysInside), { seed: 1, numRuns: 500 });
  });
});

describe("writing a zip", () => {
  it("packs text, bytes and streams", async () => {
    async function* lines() {
      yield* ["one\n", "two\n"];
    }
    const files = [
      { path: "é/a.txt", content: "ü" },
      { path: "empty", content: "" },
      { path: "b.bin", content: Uint8Array.of(0, 255) },
      { path: "c.txt", content: lines() },
    ];
    expect(await unzip(await buffer(writeZip(files)))).toEqual({
      "é/a.txt": Buffer.from("ü"),
      empty: Buffer.of(),
      "b.bin": Buffer.of(0, 255),
      "c.txt": Buffer.from("one\ntwo\n"),
    });
  });

  it("fails when its source does", async () => {
    async function* broken() {
      yield "start";
      throw new Error("the source broke");
    }
    await expect(buffer(writeZip([{ path: "a", content: broken() }]))).rejects.toThrow("the source broke");
  });

  it("waits for its reader, and lets go of the source when the reader leaves", async () => {
    const source = { asked: 0, closed: false };
    async function* endless() {
      try {
        for (;;) yield { path: `${source.asked++}`, content: randomBytes(100_000) };
      } finally {
        source.closed = true;
      }
    }
    const zip = writeZip(endless());
    await sleep(200);
    expect(source.asked).toBeLessThan(20);
    zip.destroy();
    await vi.waitFor(() => expect(source.closed).toBe(true));
  });
});
