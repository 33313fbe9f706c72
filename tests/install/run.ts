// Installs a0p with npm in each way that a user can, and starts it. Arguments narrow the cases: `git global`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "@/cli/root";
import { version } from "@/package.json";
import { launch } from "../support/launcher";
import { checkPage, firstAnswer } from "./first-answer";

const CASES = ["tarball", "git"]
  .flatMap((source) => ["global", "project"].map((way) => [source, way]))
  .flatMap((names) => ["scripts", "ignore-scripts"].map((scripts) => [...names, scripts]))
  .filter((names) => process.argv.slice(2).every((word) => names.includes(word)));

/** What a project might have that a0p must neither read nor change. */
const PROJECT_FILES = {
  ".env": "DATABASE_URL=postgresql://theirs@localhost/theirs?host=/nonexistent\n",
  "tsconfig.json": "{}\n",
  "app/page.tsx": "theirs",
};

const sh = (program, ...args) => execFileSync(program, args, { cwd: ROOT, encoding: "utf8" }).trim();
const isRoot = process.getuid() === 0;
const user = isRoot ? { uid: Number(sh("id", "-u", "nobody")), gid: Number(sh("id", "-g", "nobody")) } : {};
const giveToUser = (path) => isRoot && sh("chown", "-R", `${user.uid}:${user.gid}`, path);
// Without the count of links, which a copy in the cache raises.
const LISTING = `find . -type f -exec ls -ln {} + | awk '{ $2 = ""; print }' | sort | cksum`;
const everyFile = (folder) => execFileSync("sh", ["-c", LISTING], { cwd: folder }).toString();

function makeSources(top) {
  const sources = { tarball: "", git: `git+file://${top}/a0p.git` };
  sh("git", "clone", "--quiet", "--bare", "--depth=1", `file://${ROOT}`, join(top, "a0p.git"));
  if (CASES.some(([source]) => source === "tarball")) {
    sh("npm", "run", "build");
    sources.tarball = join(top, sh("npm", "pack", "--silent", "--pack-destination", top).split("\n").at(-1));
    console.log(`The tarball has ${(fs.statSync(sources.tarball).size / 1e6).toFixed(1)} MB.`);
  }
  giveToUser(top);
  return sources;
}

async function tryCase(top, sources, [source, way, scripts]) {
  const home = fs.mkdtempSync(join(top, "home-"));
  const place = join(home, way);
  const files = way === "project" ? { ...PROJECT_FILES, "package.json": '{"private": true}' } : {};
  fs.mkdirSync(join(place, way === "project" ? "app" : "lib"), { recursive: true });
  for (const [name, content] of Object.entries(files)) fs.writeFileSync(join(place, name), content);
  giveToUser(home);

  const ownFolders = { XDG_CACHE_HOME: undefined, XDG_CONFIG_HOME: undefined, XDG_DATA_HOME: undefined };
  const env = { ...ownFolders, HOME: home, A0P_ENV_FILE: undefined, npm_config_cache: join(top, "npm") };
  const start = (command, more = {}) => launch(command, { ...env, ...more }, { cwd: place, ...user });
  async function run(command) {
    const child = start(command);
    assert.equal(await child.exited, 0, child.output());
    return child.output();
  }
  const flags = [
    way === "global" ? ["--global", "--prefix", place] : [],
    scripts === "scripts" ? [] : `--${scripts}`,
  ];
  const install = () => run(["npm", "install", "--no-audit", ...flags.flat(), sources[source]]);
  const a0p = way === "global" ? [join(place, "bin/a0p")] : ["npx", "--no-install", "a0p"];
  // npx passes no signal on.
  const server = way === "global" ? a0p : [join(place, "node_modules/.bin/a0p")];
  const answer = () => firstAnswer((settings) => start([...server, "start"], settings));

  const began = performance.now();
  await install();
  const installSeconds = (performance.now() - began) / 1000;
  // As when root has installed it.
  if (isRoot && scripts !== "scripts") sh("chown", "-R", "0:0", place);
  sh("chmod", "-R", "a-w", place);
  const before = everyFile(place);

  const first = await answer();
  assert.equal(first.output.includes("Building"), source === "git", first.output);
  const second = await answer();
  assert.equal(second.conversations, 2);
  assert.doesNotMatch(second.output, /Building|Preparing/);
  assert.equal((await run([...a0p, "--version"])).trim(), version);
  assert.match(await run([...a0p, "--help"]), /restore/);
  assert.match(await run([...a0p, "doctor"]), /It has had all \d+ migrations/);
  const demo = start([...server, "demo"], { PORT: "0" });
  await demo
    .ready()
    .then(checkPage)
    .finally(() => demo.signal("SIGTERM"));
  assert.equal(everyFile(place), before, "The installation's files have changed.");

  sh("chmod", "-R", "u+w", place);
  if (source === "tarball" && scripts === "scripts") {
    // An update replaces the package's folder, and the data must not have been in it.
    await run(["npm", "uninstall", "--no-audit", ...flags.flat(), "a0p"]);
    await install();
    assert.equal((await answer()).conversations, 3);
  }
  fs.rmSync(home, { recursive: true });
  return `install ${installSeconds.toFixed(0)} s, first answer ${first.seconds.toFixed(1)} s, then ${second.seconds.toFixed(1)} s`;
}

assert.ok(CASES.length > 0, "No case has all of those words.");
const top = fs.mkdtempSync(join(tmpdir(), "a0p-install-"));
try {
  const sources = makeSources(top);
  for (const names of CASES) {
    const outcome = await tryCase(top, sources, names).catch((error) => {
      process.exitCode = 1;
      return `FAILED\n${error.stack}`;
    });
    console.log(`${names.join(", ")}: ${outcome}`);
  }
} finally {
  sh("chmod", "-R", "u+w", top);
  fs.rmSync(top, { recursive: true });
}
