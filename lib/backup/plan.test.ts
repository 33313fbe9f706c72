import fs from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { beginNewSeries, claimDueBackup, tryBackupLock } from "@/db/stores/backups";
import { newMachine, restoreInto, started } from "@/tests/support/backups";
import { until, verifyChain } from "@/tests/support/chat";
import { everyRow, query } from "@/tests/support/database";
import { treeOf } from "@/tests/support/files";
import { tempFolder } from "@/tests/support/temp-folder";
import { connect } from "./catalogue";
import { makeDueBackup } from "./due-backup";

const PASSPHRASE = "pâté and a long walk";
const [MINUTE, HOUR] = [60_000, 3_600_000];
const PATH = "/api/admin/backups";

/** Without workers, so that the test says when each server looks. */
async function withPlan(plan = {}) {
  const app = await started({}, { idle: true });
  app.time.now = Date.parse("2031-05-05T01:00:00Z");
  const save = (json) => app.api(PATH, { method: "PUT", json });
  expect((await save({ passphrase: ` ${PASSPHRASE} `, ...plan })).status).toBe(200);
  return {
    ...{ app, save },
    view: async () => (await (await app.api(PATH)).json()).plan,
    after(ms, servers = [app], signal = new AbortController().signal) {
      app.time.now += ms;
      return Promise.all(servers.map(({ runtime }) => makeDueBackup(runtime, signal)));
    },
    told: async () =>
      (await query(app.databaseUrl, "select body from notifications order by number")).map(
        ({ body }) => body,
      ),
  };
}

it("backs up on time, once among several servers, keeps as many as asked, and restores", async () => {
  const folder = tempFolder();
  const { app, view, after } = await withPlan({ everyHours: 6, keep: 2, folder });
  const both = [app, await app.another()];
  const times = () => fs.readdirSync(folder).map((name) => /T(\d\d)0000Z\.backup$/.exec(name)[1]);

  await after(0, both);
  await after(5 * HOUR, both);
  expect(times()).toEqual(["01"]);
  await after(HOUR, both);
  await app.api("/api/files/write", { json: { path: "late.txt", content: "in the last one" } });
  await after(6 * HOUR, both);
  expect(times()).toEqual(["07", "13"]);
  const { last, ...rest } = await view();
  expect(rest).toMatchObject({ nextAt: "2031-05-05T19:00:00.000Z", problem: null });
  expect((await everyRow(app.databaseUrl)).join()).not.toContain(PASSPHRASE);

  const env = await restoreInto(await newMachine(), fs.readFileSync(last.file), PASSPHRASE);
  const moved = await started({ ...env, A0P_OWNER_TOKEN: "" }, { idle: true });
  expect(Object.values(treeOf(join(moved.dataDir, "workspaces")))).toEqual(["in the last one"]);
  expect(await verifyChain(moved, app.ownerToken)).toMatchObject({ valid: true });

  await beginNewSeries(moved.runtime.database.db);
  moved.time.now = Date.parse("2031-06-05T09:00:00Z");
  await after(0, [moved]);
  expect(times().sort(), "the copy leaves the original's backups").toEqual(["07", "09", "13"]);

  await app.api(PATH, { method: "DELETE" });
  await after(24 * HOUR);
  expect([times().sort(), await view()]).toEqual([["07", "09", "13"], null]);
  expect((await app.api(`${PATH}/run`, { method: "POST" })).status).toBe(409);
});

it("tells the owner of a failure once a day, makes no folder for a missing disk, and tries again", async () => {
  const folder = tempFolder();
  const { view, after, told } = await withPlan({ folder });
  fs.rmdirSync(folder);
  await after(0);
  await after(15 * MINUTE);
  expect(await told()).toEqual([expect.stringContaining("its folder does not exist")]);
  expect(await view()).toMatchObject({ last: null, problem: expect.stringContaining(folder) });
  await after(24 * HOUR);
  expect(await told()).toHaveLength(2);

  fs.mkdirSync(folder);
  await after(15 * MINUTE);
  expect(await view()).toMatchObject({ last: { warning: null }, problem: null });
});

it("goes on after a stop or a crash, and leaves a long backup to the server that is at it", async () => {
  const { app, view, after, told } = await withPlan();
  await after(0, [app], AbortSignal.abort());
  expect(fs.readdirSync(join(app.dataDir, "backups"))).toEqual([]);
  expect(await view()).toMatchObject({ nextAt: new Date(app.time.now).toISOString(), problem: null });

  // Another server claims it, and after a while dies with its connection, as it has twice before.
  const other = await connect(app.databaseUrl);
  onTestFinished(() => other.end());
  await claimDueBackup(app.runtime.database.db, new Date(app.time.now), new Date(app.time.now + 15 * MINUTE));
  await until(() => tryBackupLock(other));
  await query(app.databaseUrl, "update backup_plans set unfinished = 2");
  await after(15 * MINUTE);
  expect(await view()).toMatchObject({ running: true, last: null });
  await other.end();
  await until(async () => !(await view()).running);
  await after(15 * MINUTE);
  expect(await view()).toMatchObject({ last: { file: expect.stringContaining(app.dataDir) }, problem: null });
  expect(await told()).toEqual([expect.stringContaining("The server died")]);
});

it("refuses a plan that could not work, and keeps the one before", async () => {
  const { app, save, view } = await withPlan({ keep: 3 });
  const link = join(tempFolder(), "link");
  fs.mkdirSync(join(app.dataDir, "workspaces"), { recursive: true });
  fs.symlinkSync(join(app.dataDir, "workspaces"), link);
  for (const [json, message] of [
    [{ passphrase: "  too short  " }, "at least 12"],
    [{ passphrase: "two lines\nof a passphrase" }, "one line"],
    [{ keep: 0 }, "keep"],
    [{ folder: "backups" }, "whole path"],
    [{ folder: join(app.dataDir, "missing") }, "There is no folder"],
    [{ folder: link }, "outside a0p's data folder"],
  ]) {
    const response = await save(json);
    expect([response.status, (await response.json()).error.message]).toEqual([
      422,
      expect.stringContaining(message),
    ]);
  }
  expect(await view()).toMatchObject({ keep: 3, folder: null });
  await app.api(PATH, { method: "DELETE" });
  expect((await (await save({})).json()).error.message).toContain("Choose a passphrase");
});
