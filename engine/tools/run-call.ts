import { type Clock, createDeadline } from "@/engine/clock";
import { estimateTokens } from "@/engine/context/estimate-tokens";
import { isAppError } from "@/engine/errors";
import { LIMITS } from "@/engine/limits";
import { shapeLog } from "@/engine/shaping/shape-log";
import { cleanText } from "@/engine/text/clean-text";
import { sliceWhole } from "@/engine/text/clip";
import type { Redactor } from "@/engine/text/redact";
import type { Cleared } from "./screen-call";
import { READ_OUTPUT, shortenOutput } from "./shape-output";
import type { ToolResult } from "./tool";

/** How long an aborted tool gets to return what it has so far. */
const GRACE_MS = 2000;

export interface RunPorts<Context> {
  clock: Clock;
  signal: AbortSignal;
  timeoutMs: number;
  contextFor(signal: AbortSignal): Context;
  redact: Redactor;
  reportFault(error: unknown): void;
  /** Names the cause, if it lies outside a0p. */
  explainFault?(error: unknown): string | undefined;
  /** Has the last word on the whole result, before it is shaped or stored. */
  review?(result: ToolResult): Promise<ToolResult>;
}

export interface ShapedResult extends ToolResult {
  /** Set when `text` is only a part of it. */
  whole?: string;
  /** An estimate of what the model is spared. */
  savedTokens?: number;
}

async function runWithinTime<Context>(
  { tool, input }: Cleared<Context>,
  ports: RunPorts<Context>,
): Promise<ToolResult> {
  const deadline = createDeadline(ports.clock, ports.signal);
  deadline.expireIn(ports.timeoutMs);
  let cancelGrace = () => {};
  const givenUp = new Promise<never>((_, reject) => {
    deadline.signal.addEventListener("abort", () => {
      cancelGrace = ports.clock.after(GRACE_MS, reject);
    });
  });
  try {
    deadline.signal.throwIfAborted();
    return await Promise.race([tool.run(input, ports.contextFor(deadline.signal)), givenUp]);
  } catch (error) {
    if (deadline.expired())
      return { failed: true, text: `The call was ended after ${ports.timeoutMs / 1000} s.` };
    if (ports.signal.aborted) return { failed: true, text: "The call was stopped before it finished." };
    if (isAppError(error)) return { failed: true, text: error.message };
    ports.reportFault(error);
    return {
      failed: true,
      text:
        ports.explainFault?.(error) ??
        "The tool failed because of a fault in a0p. The server's log has the details.",
    };
  } finally {
    deadline.dispose();
    cancelGrace();
  }
}

function shape<Context>(
  { tool, input }: Cleared<Context>,
  raw: string,
  id: string,
): { text: string; whole: string; reveals?: string[] } {
  const limit = tool.outputChars ?? LIMITS.toolOutputChars;
  if (tool.prints) return shapeLog(raw, { printed: tool.prints(input), limit, id });
  const whole = sliceWhole(raw, 0, LIMITS.storedOutputChars);
  const own = whole.length > limit ? tool.shorten?.(input, { text: whole, limit, id }) : undefined;
  return { whole, ...(own ?? { text: shortenOutput(whole, limit, id) }) };
}

/** The second half of the tool door: runs a cleared call, and makes its output fit to store and to send. */
export async function runCall<Context>(
  cleared: Cleared<Context>,
  outputId: string,
  ports: RunPorts<Context>,
): Promise<ShapedResult> {
  const ran = await runWithinTime(cleared, ports);
  const result = (await ports.review?.(ran)) ?? ran;
  const raw = cleanText(ports.redact(result.text));
  const { text, whole, reveals = [] } = shape(cleared, raw, outputId);
  const saved = text === raw ? 0 : estimateTokens(raw) - estimateTokens(text);
  const shaped = { ...result, text: text || "(no output)", ...(saved > 0 && { savedTokens: saved }) };
  if (text === whole) return shaped;
  return { ...shaped, whole, reveals: [...(result.reveals ?? []), READ_OUTPUT, ...reveals] };
}
