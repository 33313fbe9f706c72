import { countRounds, isToolPart, textOf } from "@/engine/turn/entry";
import { holdBack, keepOpen, release, withText } from "@/engine/turn/hold-back";
import type { Journal, Turn } from "@/engine/turn/turn";
import { askHook, hooksAt, reportHook } from "./ask-hook";

const point = "after_generate";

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

  keepOpen(journal, parts);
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

  release(journal, [...parts.slice(0, from), ...written]);
  for (const report of reports) report();
}
