import { randomUUID } from "node:crypto";
import { decision } from "@/engine/audit/decision";
import { CUSTOM_TOOL_LIMITS, type ToolTest } from "@/engine/custom-tools/custom-tool";
import { AppError } from "@/engine/errors";
import { LIMITS } from "@/engine/limits";
import { cleanText } from "@/engine/text/clean-text";
import { sliceWhole } from "@/engine/text/clip";
import { holdsSecret } from "@/engine/text/redact-json";
import { refuseIfHalted } from "@/lib/halt/refuse-if-halted";
import { refuseIfBarred } from "@/lib/members/refusals";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import { checkAgainst } from "@/lib/scripts/scripts";
import { requireCustomTool } from "./custom-tools";
import { runHandler } from "./handlers";

/** Runs a tool once as a turn would, whether it is on, off or pending. A webhook is really called. */
export async function testCustomTool(
  user: UserRuntime,
  id: string,
  args: Record<string, unknown>,
): Promise<ToolTest> {
  const { redact } = await resolveSlots(user.runtime, user);
  if (holdsSecret(args, redact))
    throw new AppError("invalid", "The arguments hold one of a0p's keys or tokens.");
  const tool = await user.change(async (change) => {
    const found = await requireCustomTool(change, id);
    await Promise.all([refuseIfHalted(change), refuseIfBarred(change, "custom_tools")]);
    change.audit(
      decision("custom_tool.tested", { refs: [id], facts: { tool: found.name }, content: { input: args } }),
    );
    return found;
  });
  const mistake = await checkAgainst(user, tool.parameters, args);
  if (mistake) return { ok: false, output: mistake, logs: [], ms: 0 };

  const startedAt = performance.now();
  const signal = AbortSignal.timeout(2 * CUSTOM_TOOL_LIMITS.webhookMs);
  const {
    text,
    failed,
    logs = [],
  } = await runHandler(tool, { user, args, key: randomUUID(), isTest: true, signal });
  const shown = (words: string) => {
    const clean = cleanText(redact(words));
    return clean.length > LIMITS.pageOutputChars ? `${sliceWhole(clean, 0, LIMITS.pageOutputChars)}…` : clean;
  };
  return {
    ok: !failed,
    output: shown(text),
    logs: logs.map(shown),
    ms: Math.round(performance.now() - startedAt),
  };
}
