import { recordedStages } from "@/engine/brain/recorded-stages";
import { isHookPart } from "@/engine/hooks/amend-history";
import type { Decision, Situation } from "@/engine/policy/sentinels";
import type { TurnOutcome } from "@/engine/turn/chat-message";
import type { TurnView } from "@/engine/turn/draft-round";
import { type AnswerPart, countRounds, type HookPart } from "@/engine/turn/entry";
import { holdsOutside } from "@/engine/turn/outside-content";
import { runTurn } from "@/engine/turn/run-turn";
import type { Journal, Turn } from "@/engine/turn/turn";
import { applyEvent } from "@/engine/turn/turn-event";
import { openRecord } from "./record";

/** A saved turn, as it is to be run again. */
export interface Scene extends Omit<TurnView<never>, "journal">, Pick<Turn, "hasEarlier"> {
  original: readonly AnswerPart[];
  policy: Pick<Situation, "role" | "rules" | "engine" | "bar">;
}

/** All that a replay can reach. It has no store, workspace, network or hook. */
type ReplayPorts = Pick<
  Turn,
  "ledger" | "budget" | "signal" | "redact" | "readFile" | "newId" | "reportFault"
>;

/**
 * No hook is asked, so what the hooks did to the message is done again: words that one took out must not reach
 * a model now. Rounds beyond the original's are amended as its last was.
 */
function amendmentsOf({ original, settings }: Scene): HookPart[] {
  const amendments = original.filter(isHookPart).filter(({ action }) => action === "amend");
  const last = countRounds(original);
  const repeated = amendments.filter(({ point, round }) => point === "before_generate" && round === last);
  const further = Array.from({ length: Math.max(settings.toolRounds + 1 - last, 0) }, (_, at) =>
    repeated.map((part) => ({ ...part, round: last + 1 + at })),
  );
  return [...amendments.filter(({ round }) => round <= last), ...further.flat()];
}

/** A turn for the real loop, whose journal is in memory and whose tools and approvals are the record. */
export function stageReplay(scene: Scene, ports: ReplayPorts): Turn<undefined> {
  const { original, policy, settings, history, summarised } = scene;
  const record = openRecord(original, scene.tools);
  const parts: AnswerPart[] = [...amendmentsOf(scene), ...recordedStages(original)];
  const decisions: Decision[] = [];
  const journal: Journal = {
    parts,
    emit: (event) => applyEvent(parts, event),
    record(entry) {
      if (entry.kind !== "approval") return;
      const { request, tool, input } = entry;
      decisions.push({ id: request.id, tool, input, status: record.decide(tool, input) });
    },
    commit: async () => {},
  };
  // As the conversation stood then: a later turn may have marked it.
  const marked = Boolean(summarised.latest?.untrusted) || history.some(holdsOutside);
  return {
    ...scene,
    ...ports,
    journal,
    // News of a rhythm break is for the next real answer.
    engineState: { ...scene.engineState, untoldBreak: false },
    tools: record.tools,
    toolContext: () => undefined,
    isSteered: () => false,
    readPolicy: async () => ({ ...policy, halted: false, marked, settings, decisions }),
  };
}

export async function runReplay(turn: Turn<undefined>): Promise<TurnOutcome> {
  const end = await runTurn(turn);
  // The record has already answered the approval that it waits for.
  return end === "waiting" ? runReplay(turn) : end;
}
