import { isAppError } from "@/engine/errors";
import type { ToolResult } from "@/engine/tools/tool";

/** For a failed fetch. Its reason may quote what the site chose, such as the host of a redirect or a name in its zip. */
export function outsideRefusal(error: unknown, signal: AbortSignal): ToolResult {
  if (!isAppError(error) || signal.aborted) throw error;
  return { text: error.message, failed: true, untrusted: true };
}
