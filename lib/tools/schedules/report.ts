import { describeAction, type ScheduleView } from "@/engine/schedules/schedule";
import { clipLine } from "@/engine/text/clip";
import { momentInWords } from "@/engine/time-zone";

export function scheduleLine(schedule: ScheduleView, zone: string): string {
  const { id, name, when, status, action, nextRuns, lastRuns } = schedule;
  const inWords = (instant: string) => momentInWords(Date.parse(instant), zone);
  const [last] = lastRuns;
  return [
    `- ${JSON.stringify(name)} (id ${id}, ${status}): ${when}.`,
    describeAction(schedule),
    action.text && `Its words: ${JSON.stringify(clipLine(action.text, 200))}.`,
    nextRuns.length > 0 && `Next: ${nextRuns.map(inWords).join("; ")} (${zone}).`,
    last && `Last run: ${inWords(last.at)}, ${last.outcome}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
