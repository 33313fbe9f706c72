import type { NotificationKind } from "@/engine/notifications/notification";
import { SURFACE_NAMES } from "@/engine/surfaces/surface";
import { choice } from "./kinds";
import { NOTIFICATION_SETTINGS, pushSetting } from "./notifications";

const options = { recent: "The app I used last", all: "Every app", ...SURFACE_NAMES, none: "No app" };

function route(kind: NotificationKind) {
  const { label, help } = NOTIFICATION_SETTINGS[pushSetting(kind)];
  return choice({ page: "chatApps", label: `${label}: where to`, help, options, default: "recent" });
}

export const CHAT_APP_SETTINGS = {
  approvalChat: route("approval"),
  finishedChat: route("finished"),
  failedChat: route("failed"),
  reminderChat: route("reminder"),
  budgetChat: route("budget"),
  discoveryChat: route("discovery"),
  alertChat: route("alert"),
};

export const chatSetting = <Kind extends NotificationKind>(kind: Kind) => `${kind}Chat` as const;
