import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "@/tests/support/temp-folder";
import { sourceStamp } from "./sources";

const checkout = () => tempFolder({ "app/page.tsx": "page", "lib/a/b.ts": "b", "tests/c.ts": "c" });

test.each([
  ["lib/a/b.ts", true],
  ["app/globals.css", true],
  ["next.config.ts", true],
  ["instrumentation.ts", true],
  ["package-lock.json", true],
  ["lib/a/b.test.ts", false],
  ["app/.page.tsx.swp", false],
  ["tests/c.ts", false],
  ["tsconfig.tsbuildinfo", false],
  ["README.md", false],
  [".env", false],
])("a change to %s makes the build stale: %s", (file, stale) => {
  const root = checkout();
  const before = sourceStamp(root);
  writeFileSync(join(root, file), "changed");
  expect(sourceStamp(root) !== before).toBe(stale);
});

test("a build does not serve a checkout that has moved", () => {
  expect(sourceStamp(checkout())).not.toBe(sourceStamp(checkout()));
});
