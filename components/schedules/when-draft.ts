import type { TriggerSpec } from "@/engine/schedules/schedule";
import { fromLocalTime, localTime } from "@/engine/time-zone";

export const WHEN_CHOICES = {
  daily: "Every day",
  weekdays: "Every weekday",
  weekly: "Every week",
  monthly: "Every month",
  once: "Once",
  cron: "By a cron line",
  page: "When a page changes",
  webhook: "When a webhook is called",
};

/** The form's fields for a trigger. Each choice uses some of them, and the rest keep what was typed. */
export interface WhenDraft {
  /** `kept`: a trigger that the form has no fields for, which stays as it is. */
  choice: keyof typeof WHEN_CHOICES | "kept";
  time: string;
  weekday: string;
  day: string;
  at: string;
  cron: string;
  /** Empty: the user's own. */
  timezone: string;
  url: string;
  everyMinutes: string;
  containing: string;
}

const BLANK: WhenDraft = {
  ...{ choice: "daily", time: "08:00", weekday: "1", day: "1", at: "", cron: "", timezone: "" },
  ...{ url: "", everyMinutes: "60", containing: "" },
};

function readCron(cron: string): Partial<WhenDraft> {
  const [, minute = "", hour = "", day = "", weekday = ""] =
    /^(\d\d?) (\d\d?) (\*|L|[1-9]|1\d|2[0-8]) \* (\*|1-5|[0-6])$/.exec(cron) ?? [];
  const time = `${hour.padStart(2, "0")}:${minute.padStart(2, "0")}`;
  if (!minute || (day !== "*" && weekday !== "*")) return { choice: "cron" };
  if (day !== "*") return { choice: "monthly", time, day };
  if (weekday === "*") return { choice: "daily", time };
  return weekday === "1-5" ? { choice: "weekdays", time } : { choice: "weekly", time, weekday };
}

export function draftOf(trigger: TriggerSpec | undefined, zone: string): WhenDraft {
  if (!trigger) return BLANK;
  const field = (name: string) => String(trigger[name] ?? "");
  switch (trigger.kind) {
    case "cron":
      return { ...BLANK, cron: field("cron"), timezone: field("timezone"), ...readCron(field("cron")) };
    case "once":
      return { ...BLANK, choice: "once", at: localTime(Date.parse(field("at")), zone) };
    case "page":
      return {
        ...BLANK,
        choice: "page",
        url: field("url"),
        everyMinutes: field("everyMinutes"),
        containing: field("containing"),
      };
    default:
      return { ...BLANK, choice: trigger.kind === "webhook" ? "webhook" : "kept" };
  }
}

/** Undefined for a choice that does not run by a cron line. */
export function cronOf({ choice, time, weekday, day, cron }: WhenDraft): string | undefined {
  if (choice === "cron") return cron;
  const days: Partial<Record<typeof choice, string>> = {
    daily: "* * *",
    weekdays: "* * 1-5",
    weekly: `* * ${weekday}`,
    monthly: `${day} * *`,
  };
  const [hour, minute] = time.split(":").map(Number);
  return time ? days[choice] && `${minute} ${hour} ${days[choice]}` : undefined;
}

export function triggerOfDraft(draft: WhenDraft, zone: string): TriggerSpec {
  const { choice, at, url, everyMinutes, containing, timezone } = draft;
  if (choice === "once") return { kind: "once", at: new Date(fromLocalTime(at, zone)).toISOString() };
  if (choice === "page")
    return { kind: "page", url, everyMinutes: Number(everyMinutes), containing: containing || undefined };
  if (choice === "webhook") return { kind: "webhook" };
  return { kind: "cron", cron: cronOf(draft), timezone: timezone || undefined };
}
