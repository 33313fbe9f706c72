import type { Facts } from "./facts";

const did =
  (what: string) =>
  ({ by }: Facts) =>
    `${by === "agent" ? "The agent" : "You"} ${what}`;

export const SCHEDULE_WORDS = {
  "device.added": "You turned push on for a device",
  "device.deleted": "You deleted a push device",
  "device.expired": "A device took pushes no longer, and was deleted",
  "notification.deleted": ({ all }: Facts) =>
    `You deleted ${all ? "the notifications that you had read" : "a notification"}`,
  "schedule.address_made": "You gave a webhook a new address",
  "schedule.called": "A webhook was called",
  "schedule.changed": did("changed a schedule"),
  "schedule.created": did("set up a schedule"),
  "schedule.deleted": did("deleted a schedule"),
  "schedule.gave_up": ({ failures }: Facts) => `A schedule was paused after ${failures} failures`,
  "schedule.paused": did("paused a schedule"),
  "schedule.reminded": "A reminder was sent",
  "schedule.resumed": did("resumed a schedule"),
  "schedule.run_now": did("ran a schedule at once"),
  "schedule.silent": "A schedule's run had nothing to say, so its conversation was deleted",
};
