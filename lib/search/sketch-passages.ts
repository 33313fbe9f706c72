import type { Change, Scope } from "@/db/scope";
import { readEngineState, saveEngineState } from "@/db/stores/engine-state";
import {
  countPassagesAfter,
  countUnsketched,
  listPassagesAfter,
  saveSketches,
  usersWithEmbedder,
} from "@/db/stores/sketches";
import { readStanding } from "@/db/stores/standing";
import { type Budget, moneyLimits } from "@/engine/budget/budget";
import { HOUR_MS } from "@/engine/calendar";
import { callEmbedder } from "@/engine/model/embed";
import { NO_TOKENS } from "@/engine/model/usage";
import { type Sketching, sketchOf, UNRELATED } from "@/engine/search/meaning";
import { openBooks } from "@/lib/budget/books-apart";
import { type OpenEmbedder, openEmbedder } from "@/lib/providers/open-embedder";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import { runtimeFor, type UserRuntime } from "@/lib/runtime/caller";
import type { Runtime } from "@/lib/runtime/runtime";
import { systemClock } from "@/lib/runtime/system-clock";

/** The most that Mistral takes, which is the least of any provider. */
const TEXTS_A_CALL = 32;
const CALLS_A_ROUND = 20;
const TIMEOUT_MS = 30_000;
const CLAIM_MS = 3 * TIMEOUT_MS;
const FIRST_RETRY_MS = 15_000;
const LONGEST_RETRY_MS = HOUR_MS;
/** The rest is left for answers. */
const MOST_OF_A_LIMIT = 0.75;
const BUDGET_LOW = `It waits while over ${MOST_OF_A_LIMIT * 100}% of a spending limit is used`;

async function readSketching(scope: Scope, { space }: OpenEmbedder): Promise<Sketching> {
  const { sketching } = await readEngineState(scope, ["sketching"]);
  return sketching?.space === space ? sketching : { space, through: 0, notBefore: 0, failures: 0 };
}

async function readSetUp(user: UserRuntime) {
  const [{ settings, budget, halt }, { slots, redact }] = await Promise.all([
    readStanding(user),
    resolveSlots(user.runtime, user),
  ]);
  return { embedder: await openEmbedder(user.runtime, { slots, settings }), budget, halt, redact };
}

function isLow(budget: Budget, embedder: OpenEmbedder): boolean {
  const price = embedder.costOf({ ...NO_TOKENS, input: 1e6 });
  const limits =
    price === null ? budget.filter(({ scope }) => scope === "tokens") : moneyLimits(budget, embedder);
  return (
    price !== 0 &&
    limits.some(({ scope, spent, most }) => scope !== "turn" && spent >= MOST_OF_A_LIMIT * most)
  );
}

async function readDue(scope: Scope, embedder: OpenEmbedder) {
  const state = await readSketching(scope, embedder);
  const atOnce = state.through < (state.singlyThrough ?? 0) ? 1 : TEXTS_A_CALL;
  const passages = state.notBefore > Date.now() ? [] : await listPassagesAfter(scope, state.through, atOnce);
  return passages.length > 0 ? { state, passages } : undefined;
}

function noteFailure(change: Change, state: Sketching, problem: string): void {
  const notBefore = Date.now() + Math.min(FIRST_RETRY_MS * 2 ** state.failures, LONGEST_RETRY_MS);
  saveEngineState(change, "sketching", { ...state, notBefore, failures: state.failures + 1, problem });
  if (state.failures > 0) return;
  const content = `Memory could not be prepared for search by meaning. ${problem}.`;
  change.audit({ type: "alert", action: "hmmm", actor: "system", facts: { code: "not_embedded" }, content });
}

/** Embeds the next passages, or passes over one that the model refuses. Resolves to whether it got on. */
async function sketchNext(user: UserRuntime, signal: AbortSignal): Promise<boolean> {
  const { embedder, budget, halt, redact } = await readSetUp(user);
  if (!embedder || "problem" in embedder || halt || isLow(budget, embedder)) return false;
  if (!(await readDue(user, embedder))) return false;
  // Claimed, so that two instances do not both pay for it.
  const due = await user.change(async (change) => {
    const still = await readDue(change, embedder);
    if (still) saveEngineState(change, "sketching", { ...still.state, notBefore: Date.now() + CLAIM_MS });
    return still;
  });
  if (!due) return false;

  const { state, passages } = due;
  const last = passages.at(-1)?.seq ?? 0;
  const books = openBooks(user, {});
  const embed = (texts: string[]) =>
    callEmbedder(
      embedder,
      { texts, signal, timeoutMs: TIMEOUT_MS },
      { clock: systemClock, ledger: books.ledger },
    );
  try {
    const embedded = await embed(passages.map(({ text }) => redact(text)));
    // A model that takes a harmless sentence has refused the passages, and is not broken.
    const tried = "problem" in embedded && embedded.refused ? await embed(UNRELATED.slice(0, 1)) : embedded;
    await user.change((change) => {
      books.takeUnsettled()?.(change);
      if ("problem" in tried)
        return signal.aborted
          ? saveEngineState(change, "sketching", state)
          : noteFailure(change, state, tried.problem);
      if ("vectors" in embedded) {
        const made = passages.map(({ seq }, at) => ({ seq, sketch: sketchOf(embedded.vectors[at] ?? []) }));
        saveSketches(change, state.space, made);
      }
      const next = "problem" in embedded && passages.length > 1 ? { singlyThrough: last } : { through: last };
      saveEngineState(change, "sketching", {
        ...state,
        ...next,
        notBefore: 0,
        failures: 0,
        problem: undefined,
      });
    });
    return "vectors" in tried;
  } finally {
    books.close();
  }
}

async function sketchSome(user: UserRuntime, signal: AbortSignal): Promise<void> {
  for (let calls = 0; calls < CALLS_A_ROUND && !signal.aborted && (await sketchNext(user, signal)); calls++);
}

/** One user's failure is thrown only once the others have had their turn. */
export async function sketchAll(runtime: Runtime, signal: AbortSignal): Promise<void> {
  const failures: unknown[] = [];
  for (const userId of await usersWithEmbedder(runtime.database.db))
    await sketchSome(runtimeFor(runtime, userId), signal).catch((error) => failures.push(error));
  if (failures.length > 0) throw failures[0];
}

/** How search by meaning stands. Undefined if it is off. */
export async function readSketchProgress(
  user: UserRuntime,
): Promise<{ left?: number; refused?: number; problem?: string } | undefined> {
  const { embedder, budget } = await readSetUp(user);
  if (!embedder || "problem" in embedder) return embedder;
  const { through, problem } = await readSketching(user, embedder);
  const [left, refused] = await Promise.all([
    countPassagesAfter(user, through),
    countUnsketched(user, embedder.space, through),
  ]);
  return { left, refused, problem: left > 0 && isLow(budget, embedder) ? BUDGET_LOW : problem };
}
