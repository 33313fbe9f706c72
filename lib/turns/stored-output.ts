import type { Scope } from "@/db/scope";
import { findToolOutput } from "@/db/stores/entries";
import { READ_OUTPUT } from "@/engine/tools/shape-output";
import { isToolPart, textOf } from "@/engine/turn/entry";
import { entriesOf, type Turn } from "@/engine/turn/turn";

/** The whole of a tool result, or of a message, of which the model was shown only a part. */
export async function storedOutput(
  scope: Scope,
  turn: Pick<Turn, "id" | "conversationId" | "history" | "journal">,
  id: string,
) {
  for (const entry of entriesOf(turn).toReversed()) {
    if (entry.role === "user") {
      if (entry.id === id) return { text: textOf(entry.parts), untrusted: false, fetched: false };
      continue;
    }
    const call = entry.parts.filter(isToolPart).find(({ callId }) => callId === id);
    if (call?.output === undefined) continue;
    const whole =
      call.reveals?.includes(READ_OUTPUT) && (await findToolOutput(scope, turn.conversationId, id, entry.id));
    return whole || { text: call.output, untrusted: !!call.untrusted, fetched: !!call.fetched };
  }
  return findToolOutput(scope, turn.conversationId, id);
}
