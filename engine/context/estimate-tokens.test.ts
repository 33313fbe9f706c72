import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { countTokens } from "gpt-tokenizer";
import { expect, it } from "vitest";
import { sizeOfText } from "./estimate-tokens";

const hashes = (encoding) =>
  Array.from({ length: 200 }, (_, n) => createHash("sha1").update(String(n)).digest(encoding)).join("\n");

it.each([
  ["prose", readFileSync("LICENSE", "utf8").split("THE SOFTWARE IS")[0]],
  ["code", readFileSync("engine/context/fit-history.ts", "utf8")],
  ["JSON", readFileSync("package.json", "utf8")],
  ["numbers", Array.from({ length: 2000 }, (_, n) => n).join("\n")],
  ["hashes", hashes("hex")],
  ["base64", hashes("base64")],
  ["Japanese", "東京の天気は明日から崩れる見込みです。傘を忘れないでください。".repeat(20)],
  ["Russian", "Завтра в городе ожидается дождь, не забудьте зонт. ".repeat(20)],
])("errs high on %s", (_, text) => {
  expect(sizeOfText(text).tokens).toBeGreaterThanOrEqual(countTokens(text));
});

it("has an upper bound that no text passes", () => {
  const bounded = (text) =>
    sizeOfText(text).mostTokens >= Math.max(Buffer.byteLength(text), countTokens(text));
  fc.assert(fc.property(fc.string({ unit: "binary" }), bounded), { seed: 4, numRuns: 300 });
});
