import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, expect, it, vi } from "vitest";
import { deriveInstanceKeys } from "@/lib/secrets/instance-keys";
import { A0P, launch } from "@/tests/support/launcher";
import { ROOT } from "./root";
import { verifyBundleFile } from "./verify-bundle";

/** It stands for the bundles that people hold, so it is never made anew. */
const SAVED = join(ROOT, "tests/bundles/version-1.json");
const text = readFileSync(SAVED, "utf8");
const folder = mkdtempSync(join(tmpdir(), "a0p-bundle-"));
afterAll(() => rmSync(folder, { recursive: true }));

function fileOf(content, name = "bundle.json") {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

async function verify(path, key = undefined) {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  try {
    await verifyBundleFile(path, { key });
    return `${process.exitCode ?? 0} ${log.mock.calls[0][0].replace(`${path}: `, "")}`;
  } finally {
    process.exitCode = undefined;
    log.mockRestore();
  }
}

it("exits with 0 or 1, and touches no data folder", async () => {
  const env = { A0P_DATA_DIR: join(folder, "data") };
  const runs = [SAVED, fileOf(text.replace("It printed", "It ate"))].map((path) =>
    launch([...A0P, "audit", "verify", path], env),
  );
  expect(await Promise.all(runs.map(({ exited }) => exited))).toEqual([0, 1]);
  expect(runs[0].output()).toMatch(
    /: valid\n {2}Question +Print café for me\n.*Key id +\w{16}\n.*pass --key/s,
  );
  expect(runs[0].output()).not.toContain("signature alone");
  expect(runs[1].output()).toContain("INVALID. The timeline and the events differ on the answer.");
  expect(existsSync(env.A0P_DATA_DIR)).toBe(false);
});

const reversed = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;

it.each([
  ["a byte-order mark", `\ufeff${text}`],
  ["CRLF", text.replaceAll("\n", "\r\n")],
  ["UTF-16", Buffer.from(`\ufeff${text}`, "utf16le")],
  ["big-endian UTF-16 without a mark", Buffer.from(text, "utf16le").swap16()],
  ["tabs, and its fields in another order", JSON.stringify(JSON.parse(text), reversed, "\t")],
  ["escapes", text.replaceAll("é", "\\u00e9")],
])("verifies a bundle that was saved with %s", async (_, content) => {
  expect(await verify(fileOf(content))).toMatch(/^0 valid/);
});

it.each([
  ["It is cut off", Buffer.from(`\ufeff${text}`, "utf16le").subarray(0, 5001)],
  ["It is not text", gzipSync(text)],
])("names what is wrong: %s", async (problem, content) => {
  expect(await verify(fileOf(content))).toContain(`1 INVALID. ${problem}`);
});

it("requires a key by its fingerprint, its PEM file, or the server's reply that holds it", async () => {
  const { publicKey } = JSON.parse(text).key;
  const fingerprint = /Fingerprint +(\w+)/.exec(await verify(SAVED))[1];
  const keys = [
    fingerprint.toUpperCase(),
    fileOf(publicKey.replaceAll("\n", "\r\n"), "key.pem"),
    fileOf(JSON.stringify({ valid: true, publicKey }), "reply.json"),
  ];
  for (const key of keys) expect(await verify(SAVED, key)).toMatch(/^0 valid.*the key that you required/s);
  expect(await verify(SAVED, deriveInstanceKeys("another").fingerprint)).toMatch(
    /^1 INVALID. It names another key/,
  );
  for (const key of ["", fingerprint.slice(0, 16)])
    await expect(verify(SAVED, key)).rejects.toThrow("--key takes");
});
