import type pg from "pg";
import type { Change } from "@/db/scope";
import { type BackupPlanRow, findBackupPlan, tryBackupLock, updateBackupPlan } from "@/db/stores/backups";
import { BACKUPS_PAGE } from "@/engine/backups/plan";
import { HOUR_MS } from "@/engine/calendar";
import { AppError, messageOf } from "@/engine/errors";
import { cleanText } from "@/engine/text/clean-text";
import { counted } from "@/engine/text/counted";
import { createRedactor } from "@/engine/text/redact";
import { notify } from "@/lib/notifications/notify";
import { runtimeFor, type UserRuntime } from "@/lib/runtime/caller";
import { migrationsFolderOf } from "@/lib/runtime/migrations-folder";
import type { Runtime } from "@/lib/runtime/runtime";
import { connect } from "./catalogue";
import { passphraseBinding, seriesOf } from "./plan";
import { addToSeries, makeDefaultFolder } from "./series";
import { newTally } from "./tally";
import { writeBackup } from "./write-backup";

/** One is no sign of trouble, since the server may have died for another reason. */
const UNFINISHED_TO_TELL = 2;

/** The owner hears of it once a day. */
function noteProblem(change: Change, problem: string, now: number): void {
  updateBackupPlan(change, { problem });
  const key = `backup-failed:${new Date(now).toISOString().slice(0, 10)}`;
  notify(change, {
    kind: "alert",
    title: "A scheduled backup failed",
    body: problem,
    href: BACKUPS_PAGE,
    key,
  });
}

async function write(owner: UserRuntime, plan: BackupPlanRow, client: pg.Client, stopping: AbortSignal) {
  const { config, keys, clock, log } = owner.runtime;
  const passphrase = keys.unseal(plan.sealedPassphrase, passphraseBinding(owner.userId));
  if (!passphrase) throw new AppError("conflict", "The saved passphrase no longer opens. Save it again.");
  let warnings = 0;
  // They name members' files, so the owner's page only counts them.
  function warn(warning: string): void {
    warnings += 1;
    log(`Backup: ${warning}`);
  }
  if (!plan.folder) await makeDefaultFolder(config.dataDir);
  const source = { ...config, client, warn, tally: newTally(), migrationsFolder: migrationsFolderOf(config) };
  const now = clock.now();
  const { file, bytes } = await addToSeries(
    seriesOf(owner, plan),
    now,
    writeBackup(source, passphrase),
    stopping,
  );
  const lastWarning =
    warnings > 0 ? `It had ${counted(warnings, "warning")}, which the server's log names.` : null;
  return { lastAt: new Date(now), lastFile: file, lastBytes: bytes, lastWarning };
}

/** Makes the backup that this process has claimed. `plan.dueAt` is when to try again. */
export async function runPlan(runtime: Runtime, plan: BackupPlanRow, stopping: AbortSignal): Promise<void> {
  const owner = runtimeFor(runtime, plan.userId);
  const { clock, config } = runtime;
  let client: pg.Client | undefined;
  try {
    client = await connect(config.databaseAccess.directUrl);
    // Another server is still at a long one.
    if (!(await tryBackupLock(client))) return;
    await owner.change((change) => {
      updateBackupPlan(change, { unfinished: plan.unfinished + 1 });
      if (plan.unfinished < UNFINISHED_TO_TELL) return;
      noteProblem(change, "The server died during each of the last backups. See its log.", clock.now());
    });
    const last = await write(owner, plan, client, stopping);
    await owner.change(async (change) => {
      const now = await findBackupPlan(change);
      // A plan that was saved meanwhile is due, and must get a backup of its own.
      const isSame = now?.sealedPassphrase === plan.sealedPassphrase && now.folder === plan.folder;
      const next = Math.max(
        last.lastAt.getTime() + (now ?? plan).everyHours * HOUR_MS,
        clock.now() + HOUR_MS / 2,
      );
      updateBackupPlan(change, {
        ...last,
        unfinished: 0,
        problem: null,
        dueAt: new Date(isSame ? next : clock.now()),
      });
    });
  } catch (error) {
    if (!stopping.aborted) runtime.log("A scheduled backup failed", error);
    await owner.change((change) => {
      updateBackupPlan(change, { unfinished: 0, ...(stopping.aborted && { dueAt: new Date(clock.now()) }) });
      if (!stopping.aborted)
        noteProblem(change, cleanText(createRedactor(runtime.secrets)(messageOf(error))), clock.now());
    });
  } finally {
    await client?.end();
  }
}
