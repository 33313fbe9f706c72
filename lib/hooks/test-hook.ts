import { randomUUID } from "node:crypto";
import { decision } from "@/engine/audit/decision";
import { replyOf } from "@/engine/hooks/ask-hook";
import type { HookPoint, HookTest } from "@/engine/hooks/hook";
import type { HookReply } from "@/engine/hooks/read-reply";
import { sampleData } from "@/engine/hooks/samples";
import { createRedactor } from "@/engine/text/redact";
import { refuseIfHalted } from "@/lib/halt/refuse-if-halted";
import type { UserRuntime } from "@/lib/runtime/caller";
import { hookPorts } from "./hook-ports";
import { requireHook } from "./hooks";

const VERBS = { allow: "allowed", block: "blocked", amend: "amended" };

function inWords(point: HookPoint, { action, reason }: HookReply, ms: number): string {
  if (action !== "fail") return `It ${VERBS[action]} the sample in ${ms} ms${reason ? `: ${reason}` : "."}`;
  const effect = point.startsWith("before") ? "block the step" : "give a notice and change nothing";
  return `${reason.replace(/(?<![.!?])$/, ".")} In a turn, that would ${effect}.`;
}

/** Sends a sample for each of the hook's points, whether it is on or off, and reads the replies as a turn would. */
export async function testHook(user: UserRuntime, id: string): Promise<{ results: HookTest[] }> {
  const hook = await user.change(async (change) => {
    const found = await requireHook(change, id);
    await refuseIfHalted(change);
    change.audit(decision("hook.tested", { refs: [id], content: { name: found.name } }));
    return found;
  });
  const ports = hookPorts(user, createRedactor(user.runtime.secrets));
  async function test(point: HookPoint): Promise<HookTest> {
    const sentAt = performance.now();
    const reply = await replyOf(ports, hook, { point, step: randomUUID(), data: sampleData(point) });
    const message = inWords(point, reply, Math.round(performance.now() - sentAt));
    return { point, ok: reply.action !== "fail", message };
  }
  return { results: await Promise.all(hook.points.map(test)) };
}
