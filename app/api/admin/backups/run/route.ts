import { backupsView } from "@/engine/backups/plan";
import { backUpSoon } from "@/lib/backup/plan";
import { route } from "@/lib/http/route";

export const POST = route(
  { summary: "Begin the next scheduled backup now", access: "owner", reply: backupsView },
  backUpSoon,
);
