import type { Change } from "@/db/scope";
import { clearOwed, listUsersOwed, readOwed } from "@/db/stores/notifications";
import { readBots } from "@/db/stores/surface-bots";
import { type Link, readLinks } from "@/db/stores/surface-links";
import { listOwedAnswers, queueLetter } from "@/db/stores/surface-outbox";
import { planPushes } from "@/engine/notifications/push-plan";
import type { Settings } from "@/engine/settings/registry";
import type { Letter } from "@/engine/surfaces/letter";
import { routeNotification } from "@/engine/surfaces/route-notification";
import { SURFACES } from "@/engine/surfaces/surface";
import { approvalOf } from "@/lib/notifications/approvals";
import { runtimeFor } from "@/lib/runtime/caller";
import { eachApart } from "@/lib/runtime/each-apart";
import type { Runtime } from "@/lib/runtime/runtime";
import { statusOf } from "../bots/describe-bots";
import { setupOf } from "../bots/setup";

const always = () => true;

/** Those whose app has a bot. One whose bot has failed is the last choice. */
async function reachableLinks(runtime: Runtime, change: Change): Promise<Link[]> {
  const [links, bots] = await Promise.all([readLinks(change), readBots(change.db)]);
  const stateOf = ({ surface }: Link) => {
    const row = bots.find((bot) => bot.surface === surface);
    return statusOf(setupOf(runtime, surface, row), row).state;
  };
  const rank = (link: Link) => Number(stateOf(link) === "failed");
  return links.filter((link) => stateOf(link) !== "off").sort((a, b) => rank(a) - rank(b));
}

async function forward(runtime: Runtime, change: Change, settings: Settings, now: number): Promise<void> {
  const [owed, links, answers] = await Promise.all([
    readOwed(change, "chatOwed"),
    reachableLinks(runtime, change),
    listOwedAnswers(change),
  ]);
  const { send, drop } = planPushes(owed, settings, now, always);
  clearOwed(change, [...send, ...drop], "chatOwed");
  for (const notification of owed.filter(({ id }) => send.includes(id))) {
    const asked = approvalOf(notification.key);
    // A turn that answers in a chat app asks there.
    if (asked && answers.some(({ turnId }) => turnId === asked.turnId)) continue;
    const letter: Letter = asked
      ? { kind: "approval", approvalId: asked.id }
      : { kind: "notification", notificationId: notification.id };
    for (const { surface, accountId } of routeNotification(notification, settings, links))
      queueLetter(change, { surface, accountId, place: null }, letter);
  }
}

/** Puts each notification whose time has come in the outbox, in the commit in which it stops being owed. */
export async function forwardNotifications(runtime: Runtime, now: number): Promise<void> {
  await eachApart(await listUsersOwed(runtime.database.db, "chatOwed"), async ({ userId, settings }) => {
    const user = runtimeFor(runtime, userId);
    const likely = planPushes(await readOwed(user, "chatOwed"), settings, now, always);
    if (likely.send.length + likely.drop.length === 0) return;
    await user.change((change) => forward(runtime, change, settings, now));
    for (const surface of SURFACES) runtime.surfaces.wake(surface);
  });
}
