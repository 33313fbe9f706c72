import { readdirSync, readFileSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import type { RequestListener } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress } from "node:zlib";
import { SECURITY_HEADERS } from "@/lib/http/security-headers";

// Next gzips a script anew for each request. Brotli at its best is a seventh smaller, but too slow for that.

const REQUESTED = /^\/_next\/(static\/chunks\/[\w.~-]+\.(js|css))$/;
const TYPES: Record<string, string> = { js: "application/javascript", css: "text/css" };

/** Compresses the scripts and styles that pages start with. The rest are ten times as much, and seldom asked for. */
export async function compressFirstScripts(buildFolder: string): Promise<void> {
  const pages = readdirSync(join(buildFolder, "server", "app"), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith("page_client-reference-manifest.js"))
    .map((name) => join("server", "app", name));
  const named = new Set(
    ["build-manifest.json", ...pages].flatMap((manifest) =>
      readFileSync(join(buildFolder, manifest), "utf8").split(/["/]/),
    ),
  );
  const chunks = join(buildFolder, "static", "chunks");
  const files = readdirSync(chunks).flatMap((name) => (named.has(name) ? join(chunks, name) : []));
  await Promise.all(
    files.map(async (file) => writeFile(`${file}.br`, await promisify(brotliCompress)(await readFile(file)))),
  );
}

const takesBrotli = (accepted = "") => /(^|,)\s*br\s*($|,|;\s*q=(1|0\.0*[1-9]))/.test(String(accepted));

/** Serves what `compressFirstScripts` wrote, and hands everything else on. */
export function withFirstScripts(buildFolder: string, next: RequestListener): RequestListener {
  return (incoming, outgoing) => {
    const [, chunk, extension = ""] = REQUESTED.exec(incoming.url ?? "") ?? [];
    if (!chunk || incoming.method !== "GET" || !takesBrotli(incoming.headers["accept-encoding"]))
      return next(incoming, outgoing);
    readFile(join(buildFolder, `${chunk}.br`)).then(
      (body) =>
        outgoing
          .writeHead(200, {
            ...SECURITY_HEADERS,
            "content-type": `${TYPES[extension]}; charset=UTF-8`,
            "content-encoding": "br",
            "content-length": body.length,
            "cache-control": "public, max-age=31536000, immutable",
            vary: "accept-encoding",
          })
          .end(body),
      () => next(incoming, outgoing),
    );
  };
}
