import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { canonicalJson, extendChain, genesis } from "./chain";
import { FIRST_ACTION, verifyChain } from "./verify-chain";

const sha256 = (text) => createHash("sha256").update(text).digest("hex");

describe("canonical JSON", () => {
  it("sorts keys by UTF-16 unit, and writes numbers and escapes in one way", () => {
    const value = { "\uFB33": 1, "😀": 1e21, b: [1.5e-7, -0, undefined], a: "\u000f\n/é", gone: undefined };
    expect(canonicalJson(value)).toBe('{"a":"\\u000f\\n/é","b":[1.5e-7,0,null],"😀":1e+21,"\uFB33":1}');
  });

  const vectors = join(import.meta.dirname, "../../../shared/data/jcs");
  it.skipIf(!existsSync(vectors)).each(["arrays", "french", "structures", "unicode", "values", "weird"])(
    "matches RFC 8785's %s vector (needs ../shared/data/jcs)",
    (name) => {
      const read = (folder) => readFileSync(join(vectors, folder, `${name}.json`), "utf8");
      expect(canonicalJson(JSON.parse(read("input")))).toBe(read("output"));
    },
  );
});

it("any chain verifies once stored as JSON, and none does after one link is changed, dropped or moved", async () => {
  const damage = {
    change: (links, at) => links.with(at, { ...links[at], event: { ...links[at].event, ts: "later" } }),
    drop: (links, at) => links.toSpliced(at, 1),
    cut: (links, at) => links.slice(0, at),
    repeat: (links, at) => links.toSpliced(at, 0, links[at]),
    swap: (links, at) => links.with(at, links.at(at - 1)).with(at - 1, links[at]),
  };
  const draft = fc.record({
    facts: fc.dictionary(fc.string(), fc.jsonValue()),
    content: fc.option(fc.jsonValue(), { nil: undefined }),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.array(draft, { minLength: 2 }),
      fc.nat(),
      fc.constantFrom(...Object.values(damage)),
      async (drafts, place, harm) => {
        let count = 0;
        const ports = { sha256, randomHex: () => String(count++).padStart(32, "0"), timestamp: () => "now" };
        const whole = drafts.map((each) => ({ ...each, type: "turn", actor: "user", action: FIRST_ACTION }));
        const links = JSON.parse(JSON.stringify(extendChain(genesis(sha256), whole, ports)));
        const evidence = {
          head: { seq: links.length, hash: links.at(-1).hash },
          isAuthentic: () => true,
          sha256,
        };

        expect(await verifyChain({ ...evidence, links })).toMatchObject({
          valid: true,
          events: links.length,
        });
        expect((await verifyChain({ ...evidence, links: harm(links, place % links.length) })).valid).toBe(
          false,
        );
      },
    ),
    { seed: 1 },
  );
});
