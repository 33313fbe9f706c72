import Link from "next/link";
import { ExactText } from "@/components/chat/messages/exact-text";
import { Disclosure } from "@/components/ui/disclosure";
import { Facts } from "@/components/ui/facts";
import type { ChainLink } from "@/engine/audit/chain";
import { describeEvent } from "./describe-event";

export function AuditRow({ link, showTime }: { link: ChainLink; showTime: boolean }) {
  const { seq, ts, event_type } = link.event;
  return (
    <li>
      <Disclosure
        className="rounded-2xl px-4 py-2.5"
        summary={
          <span className="min-w-0 flex-1">
            <span
              className={`wrap-anywhere block ${event_type === "alert" ? "text-warning" : "text-foreground"}`}
            >
              {describeEvent(link.event)}
            </span>
            <span className="text-xs tabular-nums">
              #{seq}
              {showTime && (
                <time dateTime={ts}>
                  {" "}
                  · {new Date(ts).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" })}
                </time>
              )}
            </span>
          </span>
        }
      >
        <Details link={link} />
      </Disclosure>
    </li>
  );
}

/** This page is also for looking at a chain that was tampered with, so it trusts no content to be JSON. */
function contentOf({ content, event }: ChainLink): object {
  if (content === null)
    return event.content_digest ? { content: "Erased. Its digest stays on the chain." } : {};
  try {
    const parsed: unknown = JSON.parse(content);
    return typeof parsed === "object" && parsed && !Array.isArray(parsed) ? parsed : { content: parsed };
  } catch {
    return { content };
  }
}

function Details({ link }: { link: ChainLink }) {
  const { payload, thread_id } = link.event;
  return (
    <div className="px-4 pt-1 pb-4">
      <Facts value={{ ...contentOf(link), ...payload, hash: link.hash }} text={ExactText} />
      {thread_id && (
        <Link
          href={`/c/${thread_id}`}
          prefetch={false}
          className="-mb-2 inline-flex min-h-11 items-center text-primary text-sm hover:underline"
        >
          Open the conversation
        </Link>
      )}
    </div>
  );
}
