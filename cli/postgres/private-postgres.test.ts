import { spawn } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { commandLineOf } from "@/cli/processes";
import { query } from "@/tests/support/database";
import { tempFolder } from "@/tests/support/temp-folder";
import { startPrivatePostgres } from "./private-postgres";

async function start(dataDir, options = {}) {
  const postgres = await startPrivatePostgres({ dataDir, disposable: true, ...options });
  onTestFinished(() => postgres.stop());
  return postgres;
}

const pidFile = (dataDir) => join(dataDir, "postgres", "postmaster.pid");
const serverPid = (dataDir) => Number.parseInt(fs.readFileSync(pidFile(dataDir), "utf8"), 10);

test("runs durably and privately under a closed folder, on a path too long and odd for a socket", async () => {
  const parent = tempFolder();
  const dataDir = join(parent, `it's "my" dätä, 100% ${"long ".repeat(20)}`, "a0p");
  const { url } = await start(dataDir, { disposable: false });

  const settings = `SELECT current_setting('fsync') AS fsync, current_setting('listen_addresses') AS listens,
    current_setting('synchronous_commit') AS commits, lower('ÄΩ') AS folded`;
  expect(await query(url, settings)).toEqual([{ fsync: "on", commits: "on", listens: "", folded: "äω" }]);
  expect(fs.statSync(parent).mode & 0o777).toBe(0o700);
  expect(fs.statSync(join(dataDir, "postgres")).uid).not.toBe(0);
});

test("restarts a server that dies, with what was committed", async () => {
  const dataDir = join(tempFolder(), "a b%20&#");
  const report = vi.fn();
  const { url } = await start(dataDir, { report });
  await query(url, "CREATE TABLE kept AS SELECT 7 AS n");

  process.kill(serverPid(dataDir), "SIGKILL");

  await vi.waitFor(() => expect(report).toHaveBeenCalledWith(expect.stringMatching(/Restarting/)), 20_000);
  await vi.waitFor(async () => expect(await query(url, "TABLE kept")).toEqual([{ n: 7 }]), 20_000);
});

test("spares a stranger that has the process id of an earlier server", async () => {
  const dataDir = tempFolder();
  await (await start(dataDir)).stop();
  const { uid, gid } = fs.statSync(join(dataDir, "postgres"));
  const stranger = spawn("sleep", ["60"], { uid, gid, cwd: "/" });
  onTestFinished(() => void stranger.kill());
  fs.writeFileSync(pidFile(dataDir), `${stranger.pid}\n`);

  const { url } = await start(dataDir);

  expect(await query(url, "SELECT 1 AS n")).toEqual([{ n: 1 }]);
  expect(commandLineOf(stranger.pid)).toContain("sleep");
});

test("leaves a folder alone that is not a database", async () => {
  const dataDir = tempFolder();
  fs.mkdirSync(join(dataDir, "postgres"));
  fs.writeFileSync(join(dataDir, "postgres", "notes.txt"), "mine");

  await expect(start(dataDir)).rejects.toThrow(/not a PostgreSQL database/);
  expect(fs.readdirSync(join(dataDir, "postgres"))).toEqual(["notes.txt"]);
});

test("adds to the log, unless it is asked for a fresh one", async () => {
  const dataDir = tempFolder({ "postgres.log": "why it failed\n" });
  const read = (name) => fs.readFileSync(join(dataDir, name), "utf8");
  await (await start(dataDir)).stop();
  expect(read("postgres.log")).toMatch(/^why it failed\n.*is shut down/s);

  await start(dataDir, { freshLog: true });
  expect(read("postgres.log.old")).toContain("why it failed");
  expect(read("postgres.log")).not.toContain("why it failed");
});
