import type { ChainLink } from "@/engine/audit/chain";
import { describeEvent } from "./describe-event";
import { EventRow } from "./event-row";

export function AuditRow({ link }: { link: ChainLink }) {
  const { seq, ts, event_type, payload, thread_id } = link.event;
  return (
    <EventRow
      words={describeEvent(link.event)}
      warns={event_type === "alert"}
      source={`#${seq}`}
      timestamp={ts}
      conversationId={thread_id}
      facts={{ ...contentOf(link), ...payload, hash: link.hash }}
    />
  );
}

/** This page is also for looking at a chain that was tampered with, so it trusts no content to be JSON. */
function contentOf({ content, event }: ChainLink): object {
  if (content === null)
    return event.content_digest
      ? { content: "Erased, or withheld for holding a key. Its digest stays on the chain." }
      : {};
  try {
    const parsed: unknown = JSON.parse(content);
    return typeof parsed === "object" && parsed && !Array.isArray(parsed) ? parsed : { content: parsed };
  } catch {
    return { content };
  }
}
