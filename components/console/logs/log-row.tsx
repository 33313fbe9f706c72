import { EventRow } from "@/components/audit/event-row";
import type { LogEntry } from "@/engine/logs/log-entry";

const TROUBLE = /^(error|hmmm|fail|failed|halted)$/;

export function LogRow({ entry }: { entry: LogEntry }) {
  const { summary, subsystem, event, timestamp, conversationId, data } = entry;
  return (
    <EventRow
      words={summary}
      warns={TROUBLE.test(event)}
      source={`${subsystem} ${event}`}
      timestamp={timestamp}
      conversationId={conversationId}
      facts={data}
    />
  );
}
