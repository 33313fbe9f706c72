import { existsSync } from "node:fs";
import { HOUR_MS } from "@/engine/calendar";
import { describeBackups } from "@/lib/backup/plan";
import type { UserRuntime } from "@/lib/runtime/caller";
import { about, type Finding } from "./finding";

const PAGE = "Account → Backups";

export async function checkBackups(owner: UserRuntime): Promise<Finding> {
  const backups = about("Backups");
  const { plan } = await describeBackups(owner);
  if (!plan)
    return backups.warn("None is scheduled.", `Turn them on under ${PAGE}, or run \`a0p backup\` yourself.`);
  const { last, problem, everyHours } = plan;
  if (problem)
    return backups.fail(
      `The last try failed. ${problem}`,
      `Mend that, or choose another folder under ${PAGE}.`,
    );
  const needsServer = "They are made only while a0p runs. Start it, or restart it if it is running.";
  if (!last) return backups.warn("They are scheduled, but none has been made yet.", needsServer);
  const text = `The last is of ${last.at.slice(0, 16).replace("T", " ")} UTC`;
  const again = `Press “Back up now” under ${PAGE}.`;
  if (!existsSync(last.file)) return backups.warn(`${text}, but ${last.file} is not there.`, again);
  if (owner.runtime.clock.now() - Date.parse(last.at) > 2 * everyHours * HOUR_MS)
    return backups.warn(`${text}, so the next is overdue.`, needsServer);
  if (last.warning)
    return backups.warn(`${text}. ${last.warning}`, "Rename those files, or let a0p read them.");
  return backups.ok(`${text}: ${last.file}`);
}
