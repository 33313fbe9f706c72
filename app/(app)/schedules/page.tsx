import Link from "next/link";
import { AutoRefresh } from "@/components/console/auto-refresh";
import { ScheduleList } from "@/components/schedules/schedule-list";
import { Suggestions } from "@/components/schedules/suggestions";
import { BACK_TO_CHAT, Page } from "@/components/ui/page";
import { pageCaller } from "@/lib/http/page-caller";
import { toolsOnOffer } from "@/lib/schedules/check-plan";
import { listShortfalls } from "@/lib/schedules/shortfall";
import { listSchedules } from "@/lib/schedules/views";
import { readNameOptions } from "@/lib/settings/name-options";

export const metadata = { title: "Schedules" };

export default async function SchedulesPage() {
  const caller = await pageCaller();
  const [{ schedules, timezone }, { slots }, tools, shortfalls] = await Promise.all([
    listSchedules(caller),
    readNameOptions(caller),
    toolsOnOffer(caller),
    listShortfalls(caller),
  ]);
  const soon = caller.runtime.clock.now() + 30_000;
  const isBusy = schedules.some(
    ({ openRunId, nextRuns: [next] }) => openRunId || (next && Date.parse(next) < soon),
  );
  const awaitsToken = schedules.some(
    ({ trigger, webhook }) =>
      trigger.kind === "notion" && webhook?.hasAddress && webhook.secret === "missing",
  );
  return (
    <Page
      title="Schedules"
      back={BACK_TO_CHAT}
      description={
        <>
          Reminders, tasks, watches and webhooks that run while you are away. Times are in{" "}
          <Link href="/inbox/settings#when" className="underline underline-offset-4">
            {timezone}
          </Link>
          .
        </>
      }
    >
      <AutoRefresh seconds={isBusy ? 2 : awaitsToken ? 5 : 30} />
      <ScheduleList
        schedules={schedules}
        choices={{ slots, tools }}
        zone={timezone}
        shortfalls={shortfalls}
      />
      <Suggestions taken={schedules.map(({ action }) => action.kind)} />
    </Page>
  );
}
