import fs from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, brotliDecompressSync } from "node:zlib";

export const PASSPHRASE = "the data set of a release";

/** What these show runs out, or is this month's, so a test that runs later would find it gone. */
export const PASSING =
  /^\/api\/(logs|notifications|invitations|files\/bin|approvals|admin\/revenue|runs|metrics\/costs$)/;

/** A folder for each release, named by its version. Once committed, none is ever changed. */
export const RELEASES = fs.readdirSync(import.meta.dirname).filter((name) => /^\d+\.\d+\.\d+$/.test(name));

export const fileOf = (release: string, name: string) => join(import.meta.dirname, release, name);

export const readStored = (release: string, name: string) =>
  JSON.parse(brotliDecompressSync(fs.readFileSync(fileOf(release, `${name}.json.br`))).toString());

export const store = (release: string, name: string, value: unknown) =>
  fs.writeFileSync(fileOf(release, `${name}.json.br`), brotliCompressSync(JSON.stringify(value)));

/** The strings that hold `mark`, each with the fields that lead to it. Places in lists do not count, since lists may grow. */
export function marked(value: unknown, mark: string, at = ""): string[] {
  if (typeof value === "string") return value.includes(mark) ? [`${at}: ${value}`] : [];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) =>
    marked(item, mark, Array.isArray(value) ? `${at}[]` : `${at}.${key}`),
  );
}
