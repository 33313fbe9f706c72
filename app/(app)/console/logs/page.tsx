import { ConsolePage } from "@/components/console/console-page";
import { LogFilters } from "@/components/console/logs/log-filters";
import { LogList } from "@/components/console/logs/log-list";
import { LOG_ENTRIES_PER_PAGE } from "@/components/console/logs/streams";
import { SwitchedOff } from "@/components/console/switched-off";
import { consoleMetadata } from "@/components/console/tabs";
import { streamSetting } from "@/engine/settings/logs";
import { isCleanText } from "@/engine/text/clean-text";
import { pageCaller } from "@/lib/http/page-caller";
import { logParams, logQuery, readLog, readLogSubsystems } from "@/lib/logs/read-logs";
import { listSettings } from "@/lib/settings/settings";

const filterSchema = logQuery
  .pick({ q: true, subsystem: true })
  .extend({ stream: logParams.shape.stream.default("master") })
  .refine((filter) => Object.values(filter).every(isCleanText))
  .catch({ stream: "master" });

export const metadata = consoleMetadata("logs");

export default async function LogsTab({ searchParams }: { searchParams: Promise<unknown> }) {
  const caller = await pageCaller();
  const filter = filterSchema.parse(await searchParams);
  const [entries, subsystems, settings] = await Promise.all([
    readLog(caller, filter.stream, { ...filter, limit: LOG_ENTRIES_PER_PAGE }),
    readLogSubsystems(caller, filter.stream),
    listSettings(caller),
  ]);
  const isOff = settings.some(
    ({ name, value }) => (name === "logging" || name === streamSetting(filter.stream)) && !value,
  );
  return (
    <ConsolePage tab="logs">
      {isOff && (
        <SwitchedOff subsystem="logging">
          This log is off, so nothing is added to it. The audit chain is still kept.
        </SwitchedOff>
      )}
      <div className="flex flex-col gap-2">
        <LogFilters filter={filter} subsystems={subsystems} />
        <LogList key={JSON.stringify(filter)} filter={filter} initial={entries} />
      </div>
    </ConsolePage>
  );
}
