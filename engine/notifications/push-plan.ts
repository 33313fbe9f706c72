import { millisOf } from "@/engine/calendar";
import { pushSetting } from "@/engine/settings/notifications";
import type { Settings } from "@/engine/settings/registry";
import { localTime } from "@/engine/time-zone";
import type { NotificationKind } from "./notification";

/** Somebody who is looking at the chat answers within this, and needs no push. */
const APPROVAL_GRACE_MS = 15_000;

interface Owed {
  id: string;
  kind: NotificationKind;
  urgent: boolean;
  read: boolean;
  createdAt: string;
}

export function isQuiet({ quietHours, quietFrom, quietUntil, timeZone }: Settings, now: number): boolean {
  if (!quietHours) return false;
  const time = localTime(now, timeZone).slice(11);
  const [begun, ended] = [time >= quietFrom, time >= quietUntil];
  return quietFrom <= quietUntil ? begun && !ended : begun || !ended;
}

/** The ids of those to push now, and of those never to push. The rest stay owed. */
export function planPushes(
  owed: readonly Owed[],
  settings: Settings,
  now: number,
  isWanted = (kind: NotificationKind): boolean => settings[pushSetting(kind)],
) {
  const quiet = isQuiet(settings, now);
  const plan = { send: [] as string[], drop: [] as string[] };
  for (const { id, kind, urgent, read, createdAt } of owed) {
    const tooSoon = kind === "approval" && now - millisOf(createdAt) < APPROVAL_GRACE_MS;
    if (read || !isWanted(kind)) plan.drop.push(id);
    else if (!tooSoon && (urgent || !quiet)) plan.send.push(id);
  }
  return plan;
}
