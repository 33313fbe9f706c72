import { randomUUID } from "node:crypto";
import type { Change } from "@/db/scope";
import type { IncomingMessage } from "@/lib/chat/chat-request";
import type { Speech } from "./history";

/** The conversation that a client's message goes into. */
export interface Place {
  conversationId: string;
  /** Runs in the message's commit. False if the conversation has moved on since it was chosen. */
  take(change: Change): Promise<boolean>;
}

export function toIncoming({ parts }: Speech): IncomingMessage {
  const named = parts.map((part) =>
    part.type === "file"
      ? { ...part, filename: part.filename ?? `image.${part.mediaType.split(/[/+]/)[1] ?? "bin"}` }
      : part,
  );
  return { id: randomUUID(), role: "user", parts: named };
}
