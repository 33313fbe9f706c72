import Link from "next/link";
import { ConsolePage } from "@/components/console/console-page";
import { Downloads } from "@/components/console/export/downloads";
import { STREAM_WORDS } from "@/components/console/logs/streams";
import { consoleMetadata } from "@/components/console/tabs";
import { HISTORY_DOWNLOADS } from "@/components/history/history-downloads";
import { Section } from "@/components/ui/section";
import { LOG_FILES, LOG_STREAMS } from "@/engine/logs/log-entry";
import { pageCaller } from "@/lib/http/page-caller";

const RECORDS = [
  {
    title: "The engine",
    detail: "Your settings, goals, and all that it has learnt, as JSON.",
    href: "/api/engine/export",
  },
  {
    title: "The memory seeds",
    detail: "All 11, as JSON that the Memory tab imports.",
    href: "/api/memory/export",
  },
  {
    title: "The audit chain",
    detail: "Every event with its signed head, as JSON Lines. It holds your messages.",
    href: "/api/audit/export",
  },
  { title: "This month's spending", detail: "Every call, as CSV.", href: "/api/metrics/costs/export" },
];

const LOGS = LOG_STREAMS.map((stream) => ({
  title: STREAM_WORDS[stream].label,
  detail: LOG_FILES[stream],
  href: `/api/logs/${stream}/file`,
}));

export const metadata = consoleMetadata("export");

export default async function ExportTab() {
  await pageCaller();
  return (
    <ConsolePage tab="export">
      <Section
        title="Your history"
        description={
          <>
            To bring one in, see{" "}
            <Link href="/account/history" className="text-primary underline underline-offset-4">
              Import and export
            </Link>
            .
          </>
        }
      >
        <Downloads files={HISTORY_DOWNLOADS} />
      </Section>
      <Section title="State and records" description="Your model keys and API tokens are not in them.">
        <Downloads files={RECORDS} />
      </Section>
      <Section title="Logs" description="One entry a line, oldest first.">
        <Downloads files={LOGS} />
      </Section>
    </ConsolePage>
  );
}
