import { chmodSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { tempFolder } from "@/tests/support/temp-folder";
import { ensurePrograms } from "./install";

// No machine has this version, so it has to be installed.
const NEEDS = { major: 99 };
const INSTALL = `for name in postgres initdb; do /bin/cp "$PATH/payload" "$PATH/$name"; done`;

/** Makes these scripts the only programs on PATH. Each notes its call. */
function onlyPrograms(installers) {
  const scripts = {
    ...Object.fromEntries(
      Object.entries(installers).map(([name, body]) => [name, `echo ${name} $1 >> "$PATH/calls"; ${body}`]),
    ),
    sudo: '[ "$1" = --non-interactive ] && shift; "$@"',
    payload: 'echo "postgres (PostgreSQL) 99.0"',
  };
  const folder = tempFolder(
    Object.fromEntries(Object.entries(scripts).map(([name, body]) => [name, `#!/bin/sh\n${body}`])),
  );
  for (const name of Object.keys(scripts)) chmodSync(join(folder, name), 0o755);
  vi.stubEnv("PATH", folder);
  return { folder: realpathSync(folder), calls: () => readFileSync(join(folder, "calls"), "utf8") };
}

afterEach(() => vi.unstubAllEnvs());

test("tries conda-forge, then the system's packages, saying so each time", () => {
  const { folder, calls } = onlyPrograms({ micromamba: "exit 1", "apt-get": INSTALL });
  const report = vi.fn();

  expect(ensurePrograms(NEEDS, report)).toBe(folder);
  expect(calls()).toBe("micromamba create\napt-get update\napt-get install\n");
  expect(report.mock.calls.flat()).toEqual([
    expect.stringContaining("-c conda-forge postgresql=99"),
    expect.stringContaining("apt-get install -y postgresql-99"),
  ]);
});

test("when nothing works, it gives the line to run", () => {
  onlyPrograms({ dnf: "exit 1" });
  expect(() => ensurePrograms(NEEDS, () => {})).toThrow(/dnf install -y postgresql99-server.*DATABASE_URL/s);
});
