import type { NotificationKind } from "@/engine/notifications/notification";
import { chatSetting } from "@/engine/settings/chat-apps";
import type { Settings } from "@/engine/settings/registry";
import type { Surface } from "./surface";

/** Which of a user's accounts are told of a notification. `links` has the most recently used first. */
export function routeNotification<Link extends { surface: Surface }>(
  { kind, urgent }: { kind: NotificationKind; urgent: boolean },
  settings: Settings,
  links: readonly Link[],
): Link[] {
  const route = settings[chatSetting(kind)];
  if (route === "none") return [];
  const oneEach = links.filter((link) => link === links.find(({ surface }) => surface === link.surface));
  if (route === "all" || urgent) return oneEach;
  const named = oneEach.filter(({ surface }) => surface === route);
  return named.length > 0 ? named : oneEach.slice(0, 1);
}
