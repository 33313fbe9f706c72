import { meteredOf } from "./answer-metadata";
import { type AnswerPart, isRoundPart, type RoundPart } from "./entry";
import type { Journal } from "./turn";
import { applyEvent, type TurnEvent } from "./turn-event";

const isModelsOwn = (event: TurnEvent) =>
  event.type === "put" && ["text", "reasoning", "tool", "source"].includes(event.part.type);

/**
 * A journal that keeps to itself all that follows the model's first output. The stored round stays
 * open meanwhile, so after a crash it is made again, and nothing gets out unseen.
 */
export function holdBack(journal: Journal) {
  let held: AnswerPart[] | undefined;
  const holding: Journal = {
    get parts() {
      return held ?? journal.parts;
    },
    emit(event) {
      if (isModelsOwn(event)) held ??= [...journal.parts];
      if (held) applyEvent(held, event);
      else journal.emit(event);
    },
    record: (record) => journal.record(record),
    commit: () => journal.commit(),
  };
  return { holding, held: () => held };
}

/** Stores what the held round cost, since it is paid for even if a crash should come before its release. */
export function keepOpen(journal: Journal, held: readonly AnswerPart[]): void {
  const at = held.findLastIndex(isRoundPart);
  // Its check is held too, and a crash would leave only the round to bear that cost.
  const metered = meteredOf(held.slice(at));
  journal.emit({ type: "put", at, part: { ...(held[at] as RoundPart), state: "open", metered } });
}

/** A round's parts with `text` as their only words. The signatures of the old words go with them. */
export function withText(written: readonly AnswerPart[], text: string): AnswerPart[] {
  const rest = written
    .filter(({ type }) => type !== "text")
    .map((part) => (part.type === "reasoning" ? { ...part, withheld: true } : part));
  const at = rest.findLastIndex(({ type }) => type === "reasoning") + 1;
  return text ? rest.toSpliced(at, 0, { type: "text", text }) : rest;
}

/** The round closes last, so that a journal which holds back in its turn holds that too. */
export function release(journal: Journal, parts: readonly AnswerPart[]): void {
  const changed = [...parts.entries()].filter(([at, part]) => part !== journal.parts[at]);
  const known = journal.parts.length;
  const newFirst = [...changed.filter(([at]) => at >= known), ...changed.filter(([at]) => at < known)];
  for (const [at, part] of newFirst) journal.emit({ type: "put", at, part });
}
