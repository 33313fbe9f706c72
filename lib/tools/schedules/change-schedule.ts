import { z } from "zod";
import { AppError } from "@/engine/errors";
import { runNow } from "@/lib/schedules/fire";
import { changeSchedule, deleteSchedule } from "@/lib/schedules/schedules";
import { planFields } from "@/lib/schedules/schemas";
import { momentOf, readSchedule } from "@/lib/schedules/views";
import { defineTool } from "../context";
import { scheduleLine } from "./report";
import { ONE_TIME, timesGiven, triggerFor, whenFields, whenInWords } from "./when";

const VERBS = { pause: "Pause", resume: "Resume", run_now: "Run", delete: "Delete", move: "Move" };

const input = z
  .object({
    id: z.string().max(128),
    // An id would tell the user nothing on the approval card.
    name: planFields.name.describe("Exactly as list_schedules gives it"),
    change: z.enum(["pause", "resume", "run_now", "delete", "move"]),
    ...whenFields,
  })
  .refine(
    (given) => timesGiven(given) === (given.change === "move" ? 1 : 0),
    `${ONE_TIME} to move it, and none otherwise`,
  );

export const changeScheduleTool = defineTool({
  name: "change_schedule",
  description:
    "Pause, stop, resume, run now, cancel or delete one of the user's schedules, reminders, watches or webhooks, or move it to " +
    "another time. Take its id and name from list_schedules.",
  input,
  effect: "engine",
  capability: "scheduled_tasks",
  summarize: ({ name, change }) => `${VERBS[change]} the schedule ${name}`,
  needsConsent(given, { settings, marked }) {
    const name = `“${given.name}”`;
    return {
      pause: marked ? `This conversation has read outside content, and this pauses ${name}.` : undefined,
      resume: `This lets ${name} run by itself again.`,
      run_now: `This runs ${name} once, now.`,
      delete: `This deletes ${name} for good.`,
      move:
        given.change === "move"
          ? `This gives ${name} a new time. ${whenInWords(given, settings.timeZone)}.`
          : undefined,
    }[given.change];
  },

  async run(given, { user, conversationId, runId }) {
    const { id, name, change } = given;
    const agent = { conversationId, runId };
    const [schedule, at] = await Promise.all([readSchedule(user, id), momentOf(user)]);
    if (schedule.name !== name)
      throw new AppError(
        "invalid",
        `That schedule is named ${JSON.stringify(schedule.name)}. Nothing was changed.`,
      );
    if (change === "delete") return deleteSchedule(user, id, agent).then(() => ({ text: "It is deleted." }));
    if (change === "run_now")
      return runNow(user, id, agent).then(() => ({
        text: "It has started. Any result goes to the user's inbox.",
      }));
    if (change === "move" && !["cron", "once"].includes(schedule.trigger.kind))
      throw new AppError(
        "invalid",
        "Only what runs by the clock can be moved. The user can edit this one at /schedules.",
      );
    const patch = change === "move" ? { trigger: triggerFor(given, at) } : { paused: change === "pause" };
    return { text: scheduleLine(await changeSchedule(user, id, patch, agent), at.zone) };
  },
});
