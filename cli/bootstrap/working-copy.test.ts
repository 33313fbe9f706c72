import fs from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { tempFolder } from "@/tests/support/temp-folder";
import { rootToRun } from "./working-copy";

afterEach(() => vi.unstubAllEnvs());

/** A package whose module lists its version and those of all that it loads. */
const pack = (folder, version, needs = []) => ({
  [`${folder}/package.json`]: JSON.stringify({
    dependencies: Object.fromEntries(needs.map((name) => [name, "*"])),
    optionalDependencies: { "for-another-system": "*" },
  }),
  [`${folder}/index.js`]: `module.exports = ["${version}", ${needs.map((name) => `require("${name}")`)}]`,
});

function install(cache = tempFolder()) {
  vi.stubEnv("XDG_CACHE_HOME", cache);
  const project = tempFolder({
    ...pack("node_modules/a0p", "a0p", ["@scope/left", "shared", "linked"]),
    "node_modules/a0p/lib/source.ts": "first",
    ...pack("node_modules/a0p/node_modules/shared", "shared 2"),
    ...pack("node_modules/@scope/left", "left", ["shared"]),
    ...pack("node_modules/shared", "shared 1"),
    ...pack("node_modules/theirs", "theirs"),
    ...pack("store/node_modules/linked", "linked", ["shared"]),
    ...pack("store/node_modules/shared", "shared 3"),
  });
  fs.symlinkSync(join(project, "store/node_modules/linked"), join(project, "node_modules/linked"));
  return { project, root: join(project, "node_modules/a0p") };
}

test("a package without a build is copied with the versions that each dependency had, and none of the project's", async () => {
  const { project, root } = install();
  const [copy, same] = await Promise.all([rootToRun(root), rootToRun(root)]);
  expect(same).toBe(copy);
  fs.rmSync(project, { recursive: true });
  const load = createRequire(join(copy, "package.json"));
  expect(["@scope/left", "shared", "linked"].map((name) => load(name))).toEqual([
    ["left", ["shared 1"]],
    ["shared 2"],
    ["linked", ["shared 3"]],
  ]);
  expect(fs.existsSync(join(copy, "node_modules/theirs"))).toBe(false);
});

test("an update gets a new copy, and the old one goes", async () => {
  const { root } = install();
  const old = await rootToRun(root);
  fs.mkdirSync(join(dirname(old), "crashed.partial"));
  fs.writeFileSync(join(root, "lib/source.ts"), "second");
  const copy = await rootToRun(root);
  expect(fs.readFileSync(join(copy, "lib/source.ts"), "utf8")).toBe("second");
  expect([old, join(dirname(old), "crashed.partial")].filter(fs.existsSync)).toEqual([]);
});

test("a checkout runs where it is, and a cache that cannot be written is named", async () => {
  const checkout = tempFolder({ "package-lock.json": "{}" });
  expect(await rootToRun(checkout)).toBe(checkout);
  await expect(rootToRun(install("/dev/null/cache").root)).rejects.toThrow("Set XDG_CACHE_HOME");
});
