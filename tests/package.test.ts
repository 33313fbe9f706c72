import { execFile } from "node:child_process";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { ROOT } from "@/cli/root";
import { dependencies, scripts } from "@/package.json";
import { firstAnswer } from "./install/first-answer";
import { createTestDatabase } from "./support/database";
import { launch } from "./support/launcher";
import { tempFolder } from "./support/temp-folder";

const run = promisify(execFile);

test("a tarball has no lockfile, so it names each dependency's tested version", () => {
  const { packages } = JSON.parse(fs.readFileSync(join(ROOT, "package-lock.json"), "utf8"));
  const locked = Object.keys(dependencies).map((name) => [name, packages[`node_modules/${name}`].version]);
  expect(dependencies).toEqual(Object.fromEntries(locked));
});

// For these, npm first runs `npm install` in its clone. Under --global that puts a link to the clone in the
// package's place, and the clone is then deleted. This is why `build` is empty, and `prebuild` does the work.
test("no script makes npm prepare a clone, which breaks a global install from a git URL", () => {
  const preparing = ["preinstall", "install", "postinstall", "build", "prepack", "prepare"];
  expect(preparing.filter((name) => scripts[name])).toEqual([]);
});

// `npm run test:install` has npm install it too, which takes minutes.
test("the packed files answer as they are, among a project's packages, with only the declared dependencies", async () => {
  const project = tempFolder({ ".env": "A0P_RATE_LIMIT=theirs" });
  const home = tempFolder({ ".config/a0p/.env": "A0P_DATA_DIR=~/kept" });
  const installed = join(project, "node_modules/a0p");
  const { stdout } = await run("npm", ["pack", "--silent", "--pack-destination", home]);
  fs.mkdirSync(installed, { recursive: true });
  await run("tar", ["-xzf", join(home, stdout.trim()), "-C", installed, "--strip-components=1"]);
  for (const name of Object.keys(dependencies)) {
    const link = join(project, "node_modules", name);
    fs.mkdirSync(dirname(link), { recursive: true });
    fs.symlinkSync(join(ROOT, "node_modules", name), link);
  }
  const listFiles = () => fs.readdirSync(installed, { recursive: true }).sort();
  const packed = listFiles();
  expect(packed.filter((file) => /\.test\.|^tests|^bench|^\.env$|^\.next\/cache/.test(file))).toEqual([]);

  // Most of these are loaded only when a feature is first used.
  const loaded = packed
    .filter((file) => /^\.next\/server\/.*\.js$/.test(file))
    .flatMap((file) => [...fs.readFileSync(join(installed, file), "utf8").matchAll(/\b\w\.[xy]\("([^"]+)"/g)])
    .map(([, name]) => /^(@[^/]+\/)?[^/]+/.exec(name)[0]);
  expect(loaded).toContain("stripe");
  expect(
    [...new Set(loaded)].filter((name) => !(name in dependencies || process.getBuiltinModule(name))),
  ).toEqual([]);

  const database = await createTestDatabase();
  onTestFinished(database.drop);
  const folders = {
    HOME: home,
    XDG_CONFIG_HOME: undefined,
    XDG_CACHE_HOME: undefined,
    A0P_ENV_FILE: undefined,
  };
  const { output } = await firstAnswer((env) =>
    launch(
      [process.execPath, join(installed, "cli/bin.js"), "start"],
      { ...env, ...folders, DATABASE_URL: database.url },
      { cwd: project },
    ),
  );
  expect(output).toContain(`Data folder: ${home}/kept`);
  expect(output).not.toMatch(/Building|Preparing/);
  expect(listFiles()).toEqual(packed);
}, 180_000);
