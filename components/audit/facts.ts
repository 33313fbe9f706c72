import type { AuditEvent } from "@/engine/audit/chain";

export type Facts = AuditEvent["payload"];

export const who = ({ by }: Facts) => (by === "agent" ? "The agent" : "You");
