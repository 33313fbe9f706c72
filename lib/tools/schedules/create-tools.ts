import { z } from "zod";
import { SCHEDULE_LIMITS } from "@/engine/schedules/schedule";
import { clipLine } from "@/engine/text/clip";
import { planFields } from "@/lib/schedules/schemas";
import { WEBHOOK } from "@/lib/schedules/triggers/webhook";
import { agentFields, maker, taskOrNotice } from "./maker";
import { ONE_TIME, timesGiven, triggerFor, whenFields, whenInWords } from "./when";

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
  capability: "scheduled_tasks",
  noun: "a schedule",
  wanted: (input) => ({
    ...taskOrNotice(input),
    action: { kind: input.builtIn ?? "agent", text: input.task ?? "" },
  }),
  when: whenInWords,
  trigger: triggerFor,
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
