import { LIMITS } from "@/engine/limits";
import { subAgentsAllowed } from "@/engine/omega/omega";
import type { ToolResult } from "@/engine/tools/tool";
import type { TurnOutcome } from "@/engine/turn/chat-message";
import { type AnswerPart, isToolPart, lastRoundOf, textOf, withAgentParts } from "@/engine/turn/entry";
import { type Placed, updateCall } from "@/engine/turn/open-calls";
import { giveNotice, type Turn } from "@/engine/turn/turn";
import { agentTurn, depthOf, rootOf } from "./agent-turn";
import type { Team } from "./team";

/** Why there can be no further sub-agent, if there cannot. */
function limitReached<Context>(turn: Turn<Context>): string | undefined {
  const allowed = subAgentsAllowed(turn.settings);
  if (allowed === 0) return "Sub-agents are turned off under Account → Agent settings.";
  if (depthOf(turn) >= LIMITS.agentDepth) return `Sub-agents go at most ${LIMITS.agentDepth} levels deep.`;
  const started = withAgentParts(rootOf(turn).journal.parts).filter((part) => isToolPart(part) && part.agent);
  const why = allowed < turn.settings.subAgents ? ", in economy mode" : "";
  return started.length >= allowed
    ? `This turn has reached its limit of sub-agents (${allowed}${why}).`
    : undefined;
}

/** All that the parent's model learns of a sub-agent. */
function reportOf(parts: readonly AnswerPart[], outcome: TurnOutcome): ToolResult {
  const words = textOf(lastRoundOf(parts)).trim();
  const untrusted = withAgentParts(parts).some((part) => isToolPart(part) && part.untrusted) || undefined;
  const failure = (text: string) => ({ failed: true, text: `${text} Some of its work may be done.` });
  if (outcome === "stopped") return failure("The sub-agent was stopped before it finished.");
  if (outcome === "steered") return failure("The sub-agent was ended early: the user sent a new message.");
  if (outcome === "failed") {
    const error = parts.findLast((part) => part.type === "notice" && part.level === "error");
    return failure(`The sub-agent failed. ${error?.type === "notice" ? error.text : ""}`.trim());
  }
  if (!words) return failure("The sub-agent ended without an answer.");
  const unfinished = "\n\n[a0p: the sub-agent reached a limit, so this may be unfinished.]";
  return { text: outcome === "continue" ? words + unfinished : words, untrusted };
}

/** Runs a call's sub-agent from wherever its stored parts end. Undefined if it has paused, and will go on later. */
export async function runAgent<Context>(
  turn: Turn<Context>,
  team: Team<Context>,
  placed: Placed,
  task: string,
): Promise<ToolResult | undefined> {
  if (!placed.call.agent) {
    const limit = limitReached(turn);
    if (limit) {
      giveNotice(turn, { level: "hmmm", code: "agent_limit", text: `${limit} A task was not handed on.` });
      return { failed: true, text: `${limit} Do this task yourself.` };
    }
    updateCall(turn, placed.at, { agent: { parts: [] } });
  }
  const agent = agentTurn(turn, placed, task);
  // Five parents that kept their seats while they waited would wait for ever.
  team.leaveSeat(turn);
  const end = await team.work(agent, team).finally(() => team.leaveSeat(agent));
  if (end === "waiting") return undefined;
  const parts = [...agent.journal.parts];
  updateCall(turn, placed.at, { agent: { parts, outcome: end } });
  return reportOf(parts, end);
}
