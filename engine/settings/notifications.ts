import type { NotificationKind } from "@/engine/notifications/notification";
import { timeOfDay, timeZone, toggle } from "./kinds";

const page = "notifications";

const push = (label: string, help: string) => toggle({ page, label, help, default: true });

export const NOTIFICATION_SETTINGS = {
  timeZone: timeZone({
    page,
    label: "Your time zone",
    help: "For schedules, quiet hours and the times that are shown. It is taken from your browser the first time.",
  }),
  quietHours: toggle({
    page,
    label: "Quiet hours",
    help: "Pushes are held until they end. A reminder that you set for those hours still comes.",
    default: false,
  }),
  quietFrom: timeOfDay({ page, label: "Quiet from", help: "In your time zone.", default: "22:00" }),
  quietUntil: timeOfDay({ page, label: "Quiet until", help: "Held pushes are sent then.", default: "07:00" }),
  approvalPush: push("Approvals", "The agent waits for your word."),
  finishedPush: push("Finished work", "A schedule, a watch or a longer job has a result."),
  failedPush: push("Failed work", "Background work has failed, or was paused."),
  reminderPush: push("Reminders", "The ones that you asked for."),
  budgetPush: push("Budget warnings", "At 75%, at 90% and at a spending limit."),
  discoveryPush: push("Discoveries", "Research has found something new."),
  alertPush: push("Alerts", "Something about a0p itself needs a look."),
};

export const pushSetting = <Kind extends NotificationKind>(kind: Kind) => `${kind}Push` as const;
