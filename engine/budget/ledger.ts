import type { AuditDraft } from "@/engine/audit/chain";
import { type Clock, pause } from "@/engine/clock";
import type { AppError } from "@/engine/errors";
import { type CallCause, type Metered, NO_TOKENS } from "@/engine/model/usage";
import type { Allowance } from "./admit";
import type { Payee, Quote } from "./quote";

const WAIT_STEP_MS = 250;
const LONGEST_WAIT_MS = 15_000;

interface Purpose {
  cause: CallCause;
  conversationId: string | undefined;
  /** The run of a job that it is part of, whose budget holds too. */
  runId?: string;
}

export type Claim = Quote & Purpose;

/** Money, or tokens, set aside for one call. It is on disk before the call is made. */
export interface Hold extends Payee, Purpose, Allowance {
  id: string;
  inputTokens: number;
  unlimitedTokens?: number;
  /** Set if a member pays for the call: from this monthly allowance while it lasts, and then in credits. */
  allowanceMicros?: number;
}

/** How a hold ended, and what the call really used. */
export interface Charge {
  hold: Hold;
  outcome: "done" | "stopped" | "failed" | "interrupted";
  metered: Metered;
  /** What shaping and pruning kept out of its prompt. */
  savedTokens?: number;
  /** The answer that it was made for after its turn, as a title is. */
  answerId?: string;
}

/** `passing`: the refusal may lift when other calls end. */
export type Reservation = { hold: Hold } | { refusal: AppError; passing: boolean };

export interface Ledger {
  /** Atomic among every process. It also refuses while an emergency stop is on. */
  reserve(claim: Claim): Promise<Reservation>;
  /** Replaces the hold with its cost and an audit event, in one commit. */
  settle(charge: Charge): void;
}

/** Waits a little for other calls to give back what they did not use. */
export async function reserve(
  { ledger, clock }: { ledger: Ledger; clock: Clock },
  claim: Claim,
  signal: AbortSignal,
): Promise<Reservation> {
  for (let waited = 0; ; waited += WAIT_STEP_MS) {
    const reservation = await ledger.reserve(claim);
    if ("hold" in reservation || !reservation.passing || waited >= LONGEST_WAIT_MS) return reservation;
    await pause(clock, WAIT_STEP_MS, signal);
    if (signal.aborted) return reservation;
  }
}

/** For a call that never reported its usage: a provider may go on writing, and billing, after a0p has hung up. */
export function worstCase({ inputTokens, outputTokens, unlimitedTokens = 0, micros }: Hold): Metered {
  return {
    usage: { ...NO_TOKENS, input: inputTokens, output: outputTokens + unlimitedTokens },
    costMicros: micros,
    estimated: true,
  };
}

export function chargeEvent({ hold, outcome, metered, answerId }: Charge, turnId = answerId): AuditDraft {
  const { id, conversationId, cause, slot, provider, model } = hold;
  const { usage, costMicros, estimated } = metered;
  return {
    type: "metric",
    action: cause === "tool" ? "tool.paid" : "model.called",
    actor: "agent",
    conversationId,
    refs: turnId ? [id, turnId] : [id],
    facts: { cause, slot, provider, model, outcome, costMicros, estimated, ...usage },
  };
}
