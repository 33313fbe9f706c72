import { z } from "zod";
import { cronProblem, cronValues, nextCronRun, paceProblem, tidyCron } from "@/engine/schedules/cron";
import { describeCron } from "@/engine/schedules/describe-cron";
import { SETTINGS } from "@/engine/settings/registry";
import { defineTrigger, type Moment } from "./trigger";

const lineWithout = (problemOf: (line: string) => string | undefined) =>
  z
    .string()
    .max(200)
    .overwrite(tidyCron)
    .superRefine((line, context) => {
      const message = problemOf(line);
      if (message) context.addIssue({ code: "custom", message });
    });

export const anyCronLine = lineWithout(cronProblem);
export const cronLine = lineWithout((line) => cronProblem(line) ?? paceProblem(line));
export const zoneName = SETTINGS.timeZone.schema;

const spec = z.strictObject({
  kind: z.literal("cron"),
  cron: cronLine,
  timezone: zoneName.optional().describe("Absent: it follows your own time zone"),
});

const next = ({ cron, timezone }: z.output<typeof spec>, { now, zone }: Moment) =>
  nextCronRun(cron, timezone ?? zone, now);

export const cronTrigger = defineTrigger({
  spec,
  describe: ({ cron, timezone }, zone) =>
    describeCron(cron) + (timezone && timezone !== zone ? `, ${timezone} time` : ""),
  first: next,
  next,
  namesTheTime: ({ cron }) => cronValues(cron).hours.length <= 4,
});
