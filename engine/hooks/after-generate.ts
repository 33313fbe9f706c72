import {
  type AnswerPart,
  countRounds,
  isRoundPart,
  isToolPart,
  type RoundPart,
  textOf,
} from "@/engine/turn/entry";
import type { Journal, Turn } from "@/engine/turn/turn";
import { applyEvent, type TurnEvent } from "@/engine/turn/turn-event";
import { askHook, hooksAt, reportHook } from "./ask-hook";

const point = "after_generate";

const isModelsOwn = (event: TurnEvent) =>
  event.type === "put" && ["text", "reasoning", "tool", "source"].includes(event.part.type);

/**
 * A journal that keeps to itself all that follows the model's first output. The stored round stays
 * open meanwhile, so after a crash it is made again, and nothing gets past the hooks.
 */
function holdBack(journal: Journal) {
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

/** A round's parts with `text` as their only words. The signatures of the old words go with them. */
function withText(written: readonly AnswerPart[], text: string): AnswerPart[] {
  const rest = written
    .filter(({ type }) => type !== "text")
    .map((part) => (part.type === "reasoning" ? { ...part, withheld: true } : part));
  const at = rest.findLastIndex(({ type }) => type === "reasoning") + 1;
  return text ? rest.toSpliced(at, 0, { type: "text", text }) : rest;
}

/** Runs one round. If a hook wants a say in its text, nobody hears the round until it has had it. */
export async function withAfterGenerate<Context>(
  turn: Turn<Context>,
  generate: (journal: Journal) => Promise<void>,
): Promise<void> {
  const { journal } = turn;
  const hooks = turn.hooks ? await hooksAt(turn, point) : [];
  if (hooks.length === 0) return generate(journal);
  const { holding, held } = holdBack(journal);
  await generate(holding);
  const parts = held();
  if (!parts) return;

  const roundAt = parts.findLastIndex(isRoundPart);
  // The call is paid for, even if a crash should come before the hooks have answered.
  journal.emit({ type: "put", at: roundAt, part: { ...(parts[roundAt] as RoundPart), state: "open" } });
  const from = journal.parts.length;
  let written = parts.slice(from);
  const calls = written.filter(isToolPart).map(({ callId, name, input }) => ({ callId, tool: name, input }));
  const reports: (() => void)[] = [];
  for (const hook of hooks) {
    const text = textOf(written);
    const data = { round: countRounds(parts), text, calls };
    const reply = await askHook(turn, hook, { point, step: String(from), data });
    if (reply.action === "allow" || (reply.action === "amend" && reply.change.text === text)) continue;
    const change = reply.action === "amend" ? reply.change : undefined;
    if (reply.action !== "fail") written = withText(written, change?.text ?? "");
    const did = {
      block: "withheld what the model wrote",
      amend: "replaced what the model wrote",
      fail: "failed, so the model's words are unchanged",
    }[reply.action];
    reports.push(() => reportHook(turn, hook, reply, { point, did, content: change }));
    if (reply.action === "block") break;
  }

  for (const [at, part] of [...parts.slice(0, from), ...written].entries()) {
    if (part !== journal.parts[at]) journal.emit({ type: "put", at, part });
  }
  for (const report of reports) report();
}
