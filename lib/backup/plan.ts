import { z } from "zod";
import {
  type BackupPlanRow,
  findBackupPlan,
  isBackingUp,
  putBackupPlan,
  removeBackupPlan,
  updateBackupPlan,
} from "@/db/stores/backups";
import { BACKUP_LIMITS, type BackupsView } from "@/engine/backups/plan";
import { HOUR_MS } from "@/engine/calendar";
import { AppError } from "@/engine/errors";
import type { UserRuntime } from "@/lib/runtime/caller";
import { checkFolder } from "./check-folder";
import { defaultFolder, type Series } from "./series";

const { shortestPassphrase, mostHours, mostKept } = BACKUP_LIMITS;

export const backupPlan = z.strictObject({
  everyHours: z.int().min(1).max(mostHours).default(24),
  keep: z.int().min(1).max(mostKept).default(7),
  folder: z
    .string()
    .trim()
    .max(1000)
    .nullish()
    .describe("A folder on the server. By default, `backups` in the data folder"),
  // A restore reads it as one line, without the spaces around it.
  passphrase: z
    .string()
    .trim()
    .min(shortestPassphrase, `must be at least ${shortestPassphrase} characters: it guards every secret`)
    .max(1000)
    .regex(/^[^\r\n]*$/, "must be one line")
    .optional()
    .describe("Needed the first time. Left out, it stays as it is"),
});

export const passphraseBinding = (userId: string) => `backup-passphrase:${userId}`;

export const seriesOf = ({ runtime }: UserRuntime, plan: BackupPlanRow): Series => ({
  folder: plan.folder ?? defaultFolder(runtime.config.dataDir),
  prefix: `a0p-${plan.series}`,
  keep: plan.keep,
  keepMs: plan.keep * plan.everyHours * HOUR_MS,
});

export async function describeBackups(owner: UserRuntime): Promise<BackupsView> {
  const { serverless, dataDir } = owner.runtime.config;
  const [row, running] = await Promise.all([findBackupPlan(owner), isBackingUp(owner.db)]);
  const shared = { available: !serverless, defaultFolder: defaultFolder(dataDir) };
  if (!row || serverless) return { ...shared, plan: null };
  const { everyHours, keep, folder, dueAt, problem, lastAt, lastFile, lastBytes, lastWarning } = row;
  const last = lastAt && {
    at: lastAt.toISOString(),
    file: lastFile ?? "",
    bytes: lastBytes ?? 0,
    warning: lastWarning,
  };
  return {
    ...shared,
    plan: { everyHours, keep, folder, nextAt: dueAt.toISOString(), running, problem, last },
  };
}

/** A backup follows at once, so that a plan which does not work shows while the owner is looking. */
export async function saveBackupPlan(owner: UserRuntime, wanted: z.output<typeof backupPlan>) {
  const { config, keys, clock } = owner.runtime;
  if (config.serverless)
    throw new AppError(
      "not_configured",
      "A serverless host has no disk for backups. Run `a0p backup` on a machine of yours.",
    );
  const { everyHours, keep, passphrase } = wanted;
  const folder = wanted.folder ? await checkFolder(wanted.folder, config.dataDir) : null;
  await owner.change(async (change) => {
    const sealedPassphrase = passphrase
      ? keys.seal(passphrase, passphraseBinding(owner.userId))
      : (await findBackupPlan(change))?.sealedPassphrase;
    if (!sealedPassphrase)
      throw new AppError("invalid", "Choose a passphrase. Without it, nobody can open a backup.");
    putBackupPlan(change, { everyHours, keep, folder, sealedPassphrase, dueAt: new Date(clock.now()) });
    const facts = { everyHours, keep, newPassphrase: Boolean(passphrase) };
    change.audit({ type: "decision", action: "backups.planned", actor: "user", facts, content: { folder } });
  });
  return describeBackups(owner);
}

/** The files stay. */
export async function stopBackups(owner: UserRuntime) {
  await owner.change(async (change) => {
    if (!(await findBackupPlan(change))) return;
    removeBackupPlan(change);
    change.audit({ type: "decision", action: "backups.stopped", actor: "user" });
  });
  return describeBackups(owner);
}

export async function backUpSoon(owner: UserRuntime) {
  const { config, clock } = owner.runtime;
  await owner.change(async (change) => {
    if (config.serverless || !(await findBackupPlan(change)))
      throw new AppError(
        "not_configured",
        "Scheduled backups are off. Turn them on under Account → Backups.",
      );
    updateBackupPlan(change, { dueAt: new Date(clock.now()) });
  });
  return describeBackups(owner);
}
