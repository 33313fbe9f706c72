import { RESULT_ORDER } from "@/engine/automation/orders";
import { PLAN_INSTRUCTIONS } from "@/engine/automation/plan";
import { SIFT_INSTRUCTIONS } from "@/engine/heartbeat/sift";

/** A real model would think about the spec. This one makes a step of each of its lines. */
function planOf(spec: string): string {
  const lines = spec.split("\n").filter((line) => /[\p{L}\p{N}]/u.test(line) && !line.startsWith("#"));
  return lines.map((line, at) => `${at + 1}. ${line.replace(/^\s*(?:[-*]|\d+\.)\s+/, "")}`).join("\n");
}

/** For the calls of an automation and of the heartbeat that follow no script. */
export function backgroundReply(system: string, request: string): string | undefined {
  if (system === PLAN_INSTRUCTIONS) return planOf(request);
  if (system === SIFT_INSTRUCTIONS) return "1: The stand-in model always picks the first result.";
  if (request === RESULT_ORDER)
    return "Each step has been taken with a0p's real tools. Open a step to see what came of it.";
  return undefined;
}

/** An automation's message also holds its spec, whose other steps must not choose the script. */
export const stepIn = (request: string) => /^Step \d+ of \d+: (.*)/m.exec(request)?.[1] ?? request;
