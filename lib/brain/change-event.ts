import type { AuditDraft } from "@/engine/audit/chain";

/** The conversation in which the agent made a change. Undefined if the user made it. */
export type Origin = { conversationId: string } | undefined;

export function changeEvent(
  action: string,
  details: Pick<AuditDraft, "refs" | "content">,
  origin?: Origin,
): AuditDraft {
  const by = origin ? "agent" : "user";
  return { type: "decision", action, actor: by, facts: { by }, ...details, ...origin };
}
