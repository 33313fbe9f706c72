import { expect, test } from "vitest";
import { tempFolder } from "@/tests/support/temp-folder";
import { dependenciesAreCurrent } from "./dependencies";

const lockfile = (packages) => JSON.stringify({ packages });
const wanted = lockfile({
  "": { version: "0.1.0" },
  "node_modules/pg": { version: "8.1.0" },
  "node_modules/fsevents": { version: "2.0.0", optional: true },
});

test.each([
  ["all but another platform's package", lockfile({ "node_modules/pg": { version: "8.1.0" } }), true],
  ["an older version", lockfile({ "node_modules/pg": { version: "8.0.0" } }), false],
  ["nothing", lockfile({}), false],
  ["a record that was cut off", '{"packa', false],
])("with %s installed", (_, installed, current) => {
  const root = tempFolder({ "package-lock.json": wanted, "node_modules/.package-lock.json": installed });
  expect(dependenciesAreCurrent(root)).toBe(current);
});

test("a fresh clone needs an install, and a package that npm installed does not", () => {
  expect(dependenciesAreCurrent(tempFolder({ "package-lock.json": wanted }))).toBe(false);
  expect(dependenciesAreCurrent(tempFolder())).toBe(true);
});
