import { depthOf } from "@/engine/agents/agent-turn";
import { isAppError } from "@/engine/errors";
import type { Notice } from "@/engine/turn/chat-message";
import { addPart, audit, type Turn, type Writer } from "@/engine/turn/turn";
import type { Delivery, Hook, HookPoint, HookPorts } from "./hook";
import { type HookReply, readReply } from "./read-reply";

export async function hooksAt({ hooks }: Pick<Turn, "hooks">, point: HookPoint, tool?: string) {
  const covers = ({ tools }: Hook) => tool === undefined || tools.length === 0 || tools.includes(tool);
  return ((await hooks?.list()) ?? []).filter((hook) => hook.points.includes(point) && covers(hook));
}

export async function replyOf<Point extends HookPoint>(
  ports: HookPorts,
  hook: Hook,
  delivery: Delivery & { point: Point },
  signal?: AbortSignal,
): Promise<HookReply<Point>> {
  try {
    return readReply(delivery.point, await ports.deliver(hook, delivery, signal));
  } catch (error) {
    if (isAppError(error)) return { action: "fail", reason: error.message };
    throw error;
  }
}

/** Stop ends the wait for a "before" hook. An "after" hook is heard out, or Stop would show what it hides. */
export async function askHook<Context, Point extends HookPoint>(
  turn: Turn<Context>,
  hook: Hook,
  { point, step, data }: Delivery & { point: Point },
): Promise<HookReply<Point>> {
  const { hooks, parent, conversationId, id: turnId } = turn;
  if (!hooks) return { action: "allow" };
  // Earlier hooks' replies are then on disk, and a process that has lost the turn sends nothing.
  await turn.journal.commit();
  const agent = parent ? { callId: parent.callId, depth: depthOf(turn) } : null;
  return replyOf(
    hooks,
    hook,
    {
      point,
      step: `${turnId}/${parent?.callId ?? ""}/${step}`,
      data: { conversationId, turnId, agent, ...data },
    },
    point.startsWith("before") ? turn.signal : undefined,
  );
}

const AUDIT_ACTIONS = { block: "hook.blocked", amend: "hook.amended", fail: "hook.failed" };

interface Report {
  point: HookPoint;
  /** What follows the hook's name, such as "blocked this message". */
  did: string;
  level?: Notice["level"];
  callId?: string;
  /** What was changed, for the audit log. */
  content?: object;
}

/** Shows what a hook did where it did it, and puts it on the chain. Unlike other notices, it is given every time. */
export function reportHook(
  turn: Writer & Pick<Turn, "hooks">,
  hook: Hook,
  { action, reason }: Exclude<HookReply, { action: "allow" }>,
  { point, did, level = "hmmm", callId, content }: Report,
): string {
  const text = turn.hooks?.quiet
    ? `A hook ${did}.`
    : `The hook “${hook.name}” ${did}${reason ? `: ${reason}` : "."}`;
  addPart(turn, { type: "notice", level, code: AUDIT_ACTIONS[action].replace(".", "_"), text });
  audit(turn, {
    type: "alert",
    action: AUDIT_ACTIONS[action],
    actor: "system",
    refs: callId ? [hook.id, callId] : [hook.id],
    facts: { point },
    content: { hook: hook.name, reason, ...content },
  });
  return text;
}
