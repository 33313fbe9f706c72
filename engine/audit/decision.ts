import type { AuditDraft } from "./chain";

/** Something that a user chose to do. */
export function decision(
  action: string,
  details: Pick<AuditDraft, "conversationId" | "refs" | "facts" | "content"> = {},
): AuditDraft {
  return { type: "decision", action, actor: "user", ...details };
}
