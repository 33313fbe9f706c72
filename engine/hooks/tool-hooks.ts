import { canonicalJson } from "@/engine/audit/chain";
import { LIMITS } from "@/engine/limits";
import { sliceWhole } from "@/engine/text/clip";
import { resolveCall, summarizeCall } from "@/engine/tools/screen-call";
import type { ToolResult } from "@/engine/tools/tool";
import type { ToolPart } from "@/engine/turn/entry";
import { type Placed, updateCall } from "@/engine/turn/open-calls";
import type { Turn } from "@/engine/turn/turn";
import { askHook, hooksAt, reportHook } from "./ask-hook";

type Blocked = Placed & { why: string };

async function vet<Context>(turn: Turn<Context>, { at, call: proposed }: Placed): Promise<Blocked[]> {
  const point = "before_tool";
  const { callId, name: tool } = proposed;
  let call = proposed;
  for (const hook of await hooksAt(turn, point, tool)) {
    if (call.passedHooks?.includes(hook.id)) continue;
    // The argument check is about to turn it away.
    if ("why" in resolveCall(call, turn.tools)) break;
    const data = { callId, tool, input: call.input };
    const reply = await askHook(turn, hook, { point, step: callId, data });
    if (turn.signal.aborted) break;
    if (reply.action === "block" || reply.action === "fail") {
      const did =
        reply.action === "block" ? `blocked “${call.summary}”` : `failed, so “${call.summary}” was blocked`;
      return [{ at, call, why: `Not run. ${reportHook(turn, hook, reply, { point, did, callId })}` }];
    }
    const input = reply.action === "amend" ? reply.change.input : call.input;
    if (reply.action === "amend" && canonicalJson(input) !== canonicalJson(call.input)) {
      const did = `changed the arguments of “${call.summary}”`;
      reportHook(turn, hook, reply, { point, did, callId, content: { proposed: call.input, input } });
    }
    const summary = summarizeCall({ ...call, input }, turn.tools);
    call = updateCall(turn, at, { input, summary, passedHooks: [...(call.passedHooks ?? []), hook.id] }).call;
  }
  return [];
}

/**
 * Lets the hooks amend calls ahead of the argument check and the sentinels, and returns those that they
 * block. A call that the user has been shown, or that has started, is past them.
 */
export async function beforeTool<Context>(turn: Turn<Context>, calls: readonly Placed[]): Promise<Blocked[]> {
  if (!turn.hooks) return [];
  const fresh = calls.filter(({ call }) => call.state === "proposed");
  return (await Promise.all(fresh.map((placed) => vet(turn, placed)))).flat();
}

/** The result as the hooks leave it. What they take out is stored nowhere. */
export async function afterTool<Context>(
  turn: Turn<Context>,
  { callId, name: tool, input, summary }: ToolPart,
  ran: ToolResult,
): Promise<ToolResult> {
  const point = "after_tool";
  let result = ran;
  for (const hook of await hooksAt(turn, point, tool)) {
    // Secrets go first, since the cut could leave half of one.
    const output = sliceWhole(turn.redact(result.text), 0, LIMITS.storedOutputChars);
    const data = { callId, tool, input, output, failed: !!result.failed };
    const reply = await askHook(turn, hook, { point, step: callId, data });
    if (reply.action === "allow" || (reply.action === "amend" && reply.change.output === output)) continue;
    const did = {
      block: `withheld the result of “${summary}”`,
      amend: `replaced the result of “${summary}”`,
      fail: `failed, so the result of “${summary}” is unchanged`,
    }[reply.action];
    const told = reportHook(turn, hook, reply, { point, did, callId });
    if (reply.action === "block")
      return { ...result, failed: true, fetched: false, text: `The call ran. ${told}` };
    if (reply.action === "amend") result = { ...result, text: reply.change.output };
  }
  return result;
}
