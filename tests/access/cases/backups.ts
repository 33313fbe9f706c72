import { own, ownerOnly, theirs } from "../calls";

export function backupsCases() {
  const input = { passphrase: "a member's own passphrase" };
  return {
    "GET /api/admin/backups": ownerOnly(),
    "PUT /api/admin/backups": ownerOnly({ input }),
    "DELETE /api/admin/backups": ownerOnly(),
    "POST /api/admin/backups/run": ownerOnly(),
    "action saveBackupPlanAction": ownerOnly({ input }),
    "action stopBackupsAction": ownerOnly(),
    "action backUpNowAction": ownerOnly(),
    "page /account/backups": theirs({}),
    "page /account/phone": own(),
  };
}
