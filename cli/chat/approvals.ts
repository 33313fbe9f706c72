import { isAppError } from "@/engine/errors";
import type { listApprovals } from "@/lib/approvals/approvals";
import { exactJson } from "./safe-text";
import type { Session } from "./session";

type Approvals = Awaited<ReturnType<typeof listApprovals>>;

/** Shows what the turn waits for, and asks. False if there is nobody to ask, which leaves it waiting. */
export async function askForApproval(
  { server, screen, keyboard, conversationId }: Session,
  signal: AbortSignal,
): Promise<boolean> {
  const { approvals } = await server.read<{ approvals: Approvals }>("/api/approvals");
  const approval = approvals.find((each) => each.conversationId === conversationId);
  if (!approval) return true;
  screen.line(`The agent asks to use ${approval.tool}. ${approval.reason}`, "warning");
  screen.block(exactJson(approval.input));
  if (!keyboard) {
    screen.line(`It has not run. Allow or deny it at ${server.url}/c/${conversationId}`);
    return false;
  }
  const approved = await keyboard.confirm("Allow it? [y/N] ", signal);
  if (signal.aborted) return true;
  await server.request(`/api/approvals/${approval.id}`, { json: { approved } }).catch((error) => {
    // It was answered in the browser meanwhile.
    if (!isAppError(error) || error.code !== "conflict") throw error;
    screen.line(error.message, "warning");
  });
  return true;
}
