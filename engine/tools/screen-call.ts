import { consultSentinels, type Proposal, type Situation, type Verdict } from "@/engine/policy/sentinels";
import { clipLine } from "@/engine/text/clip";
import { describeIssues } from "@/engine/text/describe-issues";
import type { ToolPart } from "@/engine/turn/entry";
import { declarationOf } from "./declare-tools";
import type { Tool } from "./tool";

export interface Cleared<Context> {
  verdict: "run";
  tool: Tool<Context>;
  input: unknown;
  passed: string[];
  rules: string[];
}

export type Screening<Context> =
  Cleared<Context> | Exclude<Verdict, { verdict: "run" }> | { verdict: "invalid"; why: string };

const askAgain = <Context>(tool: Tool<Context>, problem: string | undefined) =>
  `${problem}\nCall it again with arguments that fit ${JSON.stringify(declarationOf(tool).inputSchema)}`;

/** The call's tool and checked arguments, or what the model must be told to put it right. */
export function resolveCall<Context>(
  call: Pick<ToolPart, "name" | "input" | "malformed">,
  tools: readonly Tool<Context>[],
): { tool: Tool<Context>; input: unknown } | { why: string } {
  const tool = tools.find(({ name }) => name === call.name);
  if (!tool)
    return {
      why: `There is no tool named ${call.name}. Use a listed tool, or look for one with find_tools.`,
    };
  const parsed = tool.input.safeParse(call.input);
  if (parsed.success && !call.malformed) return { tool, input: parsed.data };
  const problem =
    call.malformed ?? (parsed.error && `The arguments are invalid: ${describeIssues(parsed.error)}`);
  return { why: askAgain(tool, problem) };
}

/** What a tool's own check finds wrong with a call that `resolveCall` would pass. */
export async function checkCall<Context>(
  call: ToolPart,
  tools: readonly Tool<Context>[],
  signal: AbortSignal,
): Promise<string | undefined> {
  if (!tools.some(({ name, check }) => check && name === call.name)) return undefined;
  const resolved = resolveCall(call, tools);
  if ("why" in resolved) return undefined;
  const problem = await resolved.tool.check?.(resolved.input, signal);
  return problem && askAgain(resolved.tool, problem);
}

export function summarizeCall<Context>(call: ToolPart, tools: readonly Tool<Context>[]): string {
  const resolved = resolveCall(call, tools);
  return "tool" in resolved ? clipLine(resolved.tool.summarize(resolved.input), 120) : call.name;
}

/** The first half of the tool door: the argument check, then the sentinels. */
export function screenCall<Context>(
  place: Pick<Proposal, "call" | "earlier" | "placeInRound" | "within">,
  tools: readonly Tool<Context>[],
  situation: Situation,
): Screening<Context> {
  const resolved = resolveCall(place.call, tools);
  const { name } = place.call;
  if ("why" in resolved) {
    const why = tools.some((tool) => tool.name === name) ? undefined : situation.bar?.(name);
    return why ? { verdict: "refuse", by: "S2", why, passed: [] } : { verdict: "invalid", why: resolved.why };
  }
  const { tool, input } = resolved;
  const reach = tool.reach?.(input) ?? {};
  const verdict = consultSentinels(
    {
      ...place,
      effect: tool.effect,
      ownerOnly: !!tool.ownerOnly,
      reach,
      off: tool.isOn?.(situation.settings) === false,
      barred: situation.bar?.(name, resolved),
      background: tool.background,
      needsConsent: tool.needsConsent?.(input, situation),
    },
    situation,
  );
  return verdict.verdict === "run" ? { ...verdict, tool, input } : verdict;
}
