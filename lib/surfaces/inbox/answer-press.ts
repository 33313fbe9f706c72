import { isAppError } from "@/engine/errors";
import { readPress } from "@/engine/surfaces/approval-card";
import type { HeardPress } from "@/engine/surfaces/message";
import { decideApproval } from "@/lib/approvals/approvals";
import type { UserRuntime } from "@/lib/runtime/caller";
import { dismiss, type Visit } from "./visit";

const NOT_YOURS = "Only the person whom the agent asked can answer this.";

async function decide(user: UserRuntime | undefined, data: string): Promise<string> {
  const press = readPress(data);
  if (!user || !press) return NOT_YOURS;
  try {
    await decideApproval(user, press.approvalId, press);
    return press.approved ? "Allowed." : "Denied.";
  } catch (error) {
    if (!isAppError(error)) throw error;
    return error.code === "not_found" ? NOT_YOURS : error.message;
  }
}

/** An approval is looked for among the presser's own, so nobody else's press finds it. Deciding twice is harmless. */
export async function answerPress(visit: Visit<HeardPress>, user: UserRuntime | undefined): Promise<void> {
  const { station, heard } = visit;
  const outcome = await decide(user, heard.data);
  await dismiss(visit);
  // The app takes this only for a moment, and the card shows the outcome anyway.
  await station.bot.answerPress(heard.place, outcome).catch(() => {});
}
