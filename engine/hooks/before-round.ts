import { countRounds, type HookPart, isToolPart, lastRoundOf } from "@/engine/turn/entry";
import { addPart, type Turn } from "@/engine/turn/turn";
import { asModelReads, isHookPart, unread, unreadMessage } from "./amend-history";
import { askHook, hooksAt, reportHook } from "./ask-hook";
import type { Hook } from "./hook";
import type { HookReply } from "./read-reply";

type Reply = HookReply<HookPart["point"]>;

function withoutContext(reply: Reply): Reply {
  if (reply.action !== "amend") return reply;
  const { message } = reply.change;
  return message === undefined ? { action: "allow" } : { ...reply, change: { message } };
}

async function ask<Context>(turn: Turn<Context>, hook: Hook, point: HookPart["point"], round: number) {
  const { parts } = turn.journal;
  const said = unreadMessage(asModelReads(turn.history, parts));
  const results = lastRoundOf(parts.slice(0, parts.findLastIndex(isToolPart) + 1))
    .filter(isToolPart)
    .map(({ callId, name, input, output, state }) => ({
      callId,
      tool: name,
      input,
      output,
      failed: state !== "done",
    }));
  const data = point === "before_turn" ? said : { ...said, round, results };
  const startedAt = turn.clock.now();
  const step = round === 1 && results.length > 0 ? `1.${results.length}` : String(round);
  const given = await askHook(turn, hook, { point, step, data });
  const reply = turn.hooks?.quiet ? withoutContext(given) : given;
  if (turn.signal.aborted) return;

  const change = reply.action === "amend" ? reply.change : undefined;
  const timed = { startedAt, endedAt: turn.clock.now() };
  addPart(turn, { type: "hook", hookId: hook.id, point, round, action: reply.action, ...change, ...timed });
  if (reply.action === "allow") return;
  const tookWordsOut = reply.action === "block" || change?.message !== undefined;
  if (point === "before_turn" && tookWordsOut && !turn.parent) {
    const messageIds = unread(turn.history).map(({ id }) => id);
    turn.journal.record({ kind: "unpin", messageIds, kept: change?.message ?? "" });
  }
  const what =
    point === "before_turn" ? (turn.parent ? "this task" : "this message") : "the model's next step";
  const did = {
    block: `blocked ${what}`,
    fail: `failed, so ${what} was blocked`,
    amend: change?.message ? "rewrote the message for the model" : "added context for the model",
  }[reply.action];
  reportHook(turn, hook, reply, { point, did, level: change ? "hmmm" : "error", content: change });
}

/** Asks the next hook that has yet to pass the turn or its next round, and stores its reply. False if there is none. */
export async function askBeforeRound<Context>(turn: Turn<Context>): Promise<boolean> {
  if (!turn.hooks) return false;
  const round = countRounds(turn.journal.parts) + 1;
  const { parts } = turn.journal;
  const points: HookPart["point"][] = round === 1 ? ["before_turn", "before_generate"] : ["before_generate"];
  for (const point of points) {
    // The stages of a preset make calls before the first round, and no model reads their results unasked.
    const since = point === "before_generate" ? parts.findLastIndex(isToolPart) + 1 : 0;
    const replies = parts.slice(since).filter(isHookPart);
    const passed = replies
      .filter((part) => part.round === round && part.point === point)
      .map(({ hookId }) => hookId);
    const hook = (await hooksAt(turn, point)).find(({ id }) => !passed.includes(id));
    if (!hook) continue;
    await ask(turn, hook, point, round);
    return true;
  }
  return false;
}
