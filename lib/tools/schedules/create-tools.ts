import { z } from "zod";
import { describeAction, SCHEDULE_LIMITS, type TriggerSpec } from "@/engine/schedules/schedule";
import { clipLine } from "@/engine/text/clip";
import { createSchedule } from "@/lib/schedules/schedules";
import { type newSchedule, planFields, withDefaults } from "@/lib/schedules/schemas";
import { pageFields, pageTrigger } from "@/lib/schedules/triggers/page";
import type { Moment } from "@/lib/schedules/triggers/trigger";
import { WEBHOOK } from "@/lib/schedules/triggers/webhook";
import { momentOf } from "@/lib/schedules/views";
import { defineTool } from "../context";
import { scheduleLine } from "./report";
import { ONE_TIME, timesGiven, triggerFor, whenFields, whenInWords } from "./when";

type Wanted = Omit<z.output<typeof newSchedule>, "trigger">;

interface Maker<Input> {
  name: string;
  description: string;
  input: z.ZodType<Input>;
  /** What is made, for the tool's line and the approval card. */
  noun: string;
  wanted(input: NoInfer<Input>): Wanted;
  when(input: NoInfer<Input>, zone: string): string;
  trigger(input: NoInfer<Input>, at: Moment): TriggerSpec;
  afterword?: string;
}

/** A tool that makes a schedule. Each call is put to the user in plain words, and no rule spares that. */
function maker<Input>({ noun, wanted, when, trigger, afterword = "", ...tool }: Maker<Input>) {
  return defineTool({
    ...tool,
    effect: "engine",
    summarize: (input) => `Set up ${noun}: ${wanted(input).name}`,
    needsConsent: (input, { settings }) =>
      `This sets up ${noun}, “${wanted(input).name}”. ${when(input, settings.timeZone)}. ${describeAction(withDefaults(wanted(input)))}`,
    async run(input, { user, conversationId, runId }) {
      const at = await momentOf(user);
      const made = await createSchedule(
        user,
        { ...wanted(input), trigger: trigger(input, at) },
        { conversationId, runId },
      );
      return {
        text: `It is set, and the user can change it at /schedules.\n${scheduleLine(made, at.zone)}\n${afterword}`.trim(),
      };
    },
  });
}

const agentFields = {
  name: planFields.name.describe("A few words"),
  tools: planFields.tools
    .optional()
    .describe("All that the task needs, such as web_search and fetch_url. It has no others"),
  budgetUsd: planFields.budgetUsd.optional().describe(`For one run; ${SCHEDULE_LIMITS.budgetUsd} by default`),
  slot: planFields.slot.optional().describe("Only if the user names a model slot"),
};

type AgentInput = z.output<z.ZodObject<typeof agentFields>> & { task?: string };

function taskOrNotice({ name, task, tools, budgetUsd, slot }: AgentInput): Wanted {
  return { name, action: { kind: task ? "agent" : "notify", text: task ?? "" }, tools, budgetUsd, slot };
}

export const setReminder = maker({
  name: "set_reminder",
  description:
    'Remind the user of something later, once or regularly, as in "remind me in 20 minutes", "tomorrow at 9" or "every Monday": ' +
    `an alarm or timer that sends a notification with your text. ${ONE_TIME}.`,
  input: z
    .object({ text: planFields.text.min(1), ...whenFields })
    .refine((input) => timesGiven(input) === 1, ONE_TIME),
  noun: "a reminder",
  wanted({ text }) {
    const name = clipLine(text, SCHEDULE_LIMITS.nameChars);
    return { name, action: { kind: "notify", text: name === text ? "" : text } };
  },
  when: whenInWords,
  trigger: triggerFor,
});

export const createScheduleTool = maker({
  name: "create_schedule",
  description:
    'Schedule a task for the agent to do later or on a recurring basis, as in "every weekday at 8", "each morning" or "daily", ' +
    `and notify the user of the result. Also the daily briefing and the weekly spend review. ${ONE_TIME}; a cron job runs at most every 5 minutes.`,
  input: z
    .object({
      ...agentFields,
      task: planFields.text
        .optional()
        .describe("Whole instructions: a run sees nothing of this conversation"),
      builtIn: z
        .enum(["briefing", "spend_review"])
        .optional()
        .describe("In place of a task, from a0p's own records"),
      ...whenFields,
    })
    .refine((input) => timesGiven(input) === 1, ONE_TIME)
    .refine(({ task, builtIn }) => task || builtIn, "Give a task, or builtIn"),
  noun: "a schedule",
  wanted: (input) => ({
    ...taskOrNotice(input),
    action: { kind: input.builtIn ?? "agent", text: input.task ?? "" },
  }),
  when: whenInWords,
  trigger: triggerFor,
});

const pageSpec = ({ url, everyMinutes, containing }: z.output<z.ZodObject<typeof pageFields>>) => ({
  kind: "page",
  ...{ url, everyMinutes, containing },
});

export const watchPage = maker({
  name: "watch_page",
  description:
    'Watch or monitor a web page, as in "tell me when this page changes" or "alert me when the price drops". It is checked every ' +
    "everyMinutes (5 or more; 60 by default). Without a task the user is notified of every change, at no cost.",
  input: z.object({
    ...pageFields,
    ...agentFields,
    task: planFields.text
      .optional()
      .describe("What the agent does with a change, such as to tell the user only if the price is under $50"),
  }),
  noun: "a watch",
  wanted: taskOrNotice,
  when: (input, zone) => pageTrigger.describe(pageSpec(input), zone),
  trigger: pageSpec,
});

export const createWebhook = maker({
  name: "create_webhook",
  description:
    "Give the user an incoming webhook: a secret URL that another service or script can POST events to. Without a task, what " +
    "is sent becomes a notification.",
  input: z.object({
    ...agentFields,
    task: planFields.text.optional().describe("What the agent does with what is sent"),
  }),
  noun: "a webhook",
  wanted: taskOrNotice,
  when: () => "It runs whenever somebody who has its secret address calls it",
  trigger: () => ({ kind: WEBHOOK }),
  afterword:
    "Its address is a secret that you never see. Tell the user to open [Schedules](/schedules) and tap “Get its address”.",
});
