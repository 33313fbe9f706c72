import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer, get } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { brotliDecompressSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { compressFirstScripts, withFirstScripts } from "./first-scripts";

const build = mkdtempSync(join(tmpdir(), "a0p-scripts-"));
const server = createServer(withFirstScripts(build, (_, response) => response.end("left to Next")));

beforeAll(async () => {
  for (const folder of ["server/app/(chat)", "static/chunks"])
    mkdirSync(join(build, folder), { recursive: true });
  const files = {
    "build-manifest.json": '{"rootMainFiles":["static/chunks/main.js"]}',
    "server/app/(chat)/page_client-reference-manifest.js": 'const s = [p0+"page-.js",p2+"look.css"]',
    "static/chunks/main.js": "main()",
    "static/chunks/page-.js": "page()",
    "static/chunks/look.css": "p {}",
    "static/chunks/later.js": "later()",
    "secret.js.br": "outside",
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(build, name), text);
  await compressFirstScripts(build);
  await once(server.listen(0, "127.0.0.1"), "listening");
});

afterAll(() => {
  server.close();
  rmSync(build, { recursive: true });
});

async function fetchChunk(name, accepted) {
  const path = `/_next/static/chunks/${name}`;
  const request = get({
    host: "127.0.0.1",
    port: server.address().port,
    path,
    headers: { "accept-encoding": accepted },
  });
  const [response] = await once(request, "response");
  return { headers: response.headers, body: await buffer(response) };
}

test.each([
  ["main.js", "main()", "application/javascript"],
  ["page-.js", "page()", "application/javascript"],
  ["look.css", "p {}", "text/css"],
])("%s, which a page starts with, comes as Brotli", async (name, text, type) => {
  const { headers, body } = await fetchChunk(name, "gzip, deflate, br, zstd");
  expect(String(brotliDecompressSync(body))).toBe(text);
  expect(headers).toMatchObject({
    "content-encoding": "br",
    "content-type": `${type}; charset=UTF-8`,
    vary: "accept-encoding",
    "x-content-type-options": "nosniff",
  });
});

test.each([
  ["later.js", "br"],
  ["../../secret.js", "br"],
  ["main.js", "gzip"],
  ["main.js", "gzip, br;q=0"],
])("%s for a client that takes %s is left to Next", async (name, accepted) => {
  expect(String((await fetchChunk(name, accepted)).body)).toBe("left to Next");
});
