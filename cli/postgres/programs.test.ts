import { chmodSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "@/tests/support/temp-folder";
import { findPrograms } from "./programs";

function installation(version, names = ["postgres", "initdb"]) {
  const script = `#!/bin/sh\necho "postgres (PostgreSQL) ${version}"`;
  const folder = tempFolder(Object.fromEntries(names.map((name) => [name, script])));
  for (const name of names) chmodSync(join(folder, name), 0o755);
  return realpathSync(folder);
}

test("takes the first whole, supported installation, or the version that made the database", () => {
  const folders = [
    installation("14.9"),
    installation("18.1", ["postgres"]),
    installation("17beta1"),
    installation("15.4"),
  ];

  expect(findPrograms({}, folders)).toBe(folders[2]);
  expect(findPrograms({ major: 15 }, folders)).toBe(folders[3]);
  expect(findPrograms({ major: 16 }, folders)).toBeUndefined();
});
