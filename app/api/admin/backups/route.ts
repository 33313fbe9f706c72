import { backupsView } from "@/engine/backups/plan";
import { backupPlan, describeBackups, saveBackupPlan, stopBackups } from "@/lib/backup/plan";
import { route } from "@/lib/http/route";

const shared = { access: "owner", reply: backupsView } as const;

export const GET = route(
  { summary: "Scheduled backups: their plan, and the last one", ...shared },
  describeBackups,
);

export const PUT = route(
  {
    summary: "Turn scheduled backups on, or change them",
    description: "A backup follows at once.",
    body: backupPlan,
    example: { everyHours: 24, keep: 7, passphrase: "a long phrase of your own" },
    ...shared,
  },
  (owner, { body }) => saveBackupPlan(owner, body),
);

export const DELETE = route(
  { summary: "Turn scheduled backups off, and keep their files", ...shared },
  stopBackups,
);
