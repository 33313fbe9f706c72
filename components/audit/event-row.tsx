import Link from "next/link";
import { ExactText } from "@/components/chat/messages/exact-text";
import { Disclosure } from "@/components/ui/disclosure";
import { Facts } from "@/components/ui/facts";
import { Moment } from "@/components/why/moment";

interface EventRowProps {
  words: string;
  warns: boolean;
  /** Stands before the time. */
  source: string;
  timestamp: string;
  conversationId: string | null;
  facts: object;
}

/** One line of the audit log or of a log stream, which opens to its facts. */
export function EventRow({ words, warns, source, timestamp, conversationId, facts }: EventRowProps) {
  return (
    <li>
      <Disclosure
        className="rounded-2xl px-4 py-2.5"
        summary={
          <span className="min-w-0 flex-1">
            <span className={`wrap-anywhere block ${warns ? "text-warning" : "text-foreground"}`}>
              {words}
            </span>
            <span className="text-xs tabular-nums">
              {source} · <Moment at={timestamp} toTheSecond />
            </span>
          </span>
        }
      >
        <div className="px-4 pt-1 pb-4">
          <Facts value={facts} text={ExactText} />
          {conversationId && (
            <Link
              href={`/c/${conversationId}`}
              prefetch={false}
              className="-mb-2 inline-flex min-h-11 items-center text-primary text-sm hover:underline"
            >
              Open the conversation
            </Link>
          )}
        </div>
      </Disclosure>
    </li>
  );
}
