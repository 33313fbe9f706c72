import { z } from "zod";
import { STAY_SILENT } from "@/engine/schedules/schedule";
import { localTime, momentInWords } from "@/engine/time-zone";
import { listSchedules, momentOf } from "@/lib/schedules/views";
import { hasTimeZone } from "@/lib/settings/time-zone";
import { defineTool } from "../context";
import { scheduleLine } from "./report";

export const getTime = defineTool({
  name: "get_time",
  description:
    "Tell the current time, today's date and the time zone where the user is. Use it before a reminder or schedule for a day such as tomorrow.",
  input: z.object({}),
  effect: "read",
  summarize: () => "Look at the clock",
  async run(_, { user }) {
    const [{ now, zone }, isKnown] = await Promise.all([momentOf(user), hasTimeZone(user)]);
    const caveat = isKnown ? "" : " The user has set no time zone, so this is the default.";
    return { text: `It is ${momentInWords(now, zone)} (${localTime(now, zone)}) in ${zone}.${caveat}` };
  },
});

export const listSchedulesTool = defineTool({
  name: "list_schedules",
  description: "List the user's schedules, reminders, watches and webhooks, with their ids and next runs.",
  input: z.object({}),
  effect: "read",
  summarize: () => "List the schedules",
  async run(_, { user }) {
    const { schedules, timezone } = await listSchedules(user);
    if (schedules.length === 0) return { text: "The user has none." };
    return {
      text: schedules.map((each) => scheduleLine(each, timezone)).join("\n"),
      reveals: ["change_schedule"],
    };
  },
});

export const staySilent = defineTool({
  name: STAY_SILENT,
  description:
    "End this scheduled run without notifying the user, because nothing is worth telling. Make it your last call.",
  input: z.object({}),
  effect: "read",
  capability: "core",
  forJobs: true,
  summarize: () => "Say nothing",
  run: async () => ({ text: "The user will be told nothing. End now, with one word." }),
});
