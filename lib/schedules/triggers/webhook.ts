import { z } from "zod";
import { eraseBodies, readWaiting } from "@/db/stores/webhook-deliveries";
import { notify } from "@/lib/notifications/notify";
import { defineTrigger } from "./trigger";

export const WEBHOOK = "webhook";

/** `receiveDelivery` is what makes it due. Its cursor is the number of the last delivery that was dealt with. */
export const webhookTrigger = defineTrigger({
  spec: z.strictObject({ kind: z.literal(WEBHOOK) }),
  describe: () => "When its webhook is called",

  async look(_spec, { user, scheduleId }) {
    const waiting = await readWaiting(user, scheduleId);
    if (waiting.length === 0) return {};
    const several = waiting.length > 1;
    const text = waiting.map(({ body }, at) => (several ? `[${at + 1}] ${body}` : body)).join("\n\n");
    const about = `The webhook was called${several ? ` ${waiting.length} times` : ""}. Below is what was sent.`;
    return { cursor: waiting.at(-1)?.number, news: { about, text, items: waiting.map(({ body }) => body) } };
  },

  async passed(change, { id, name, dueAt, status }, cursor) {
    eraseBodies(change, id, Number(cursor));
    if (dueAt || status === "paused" || (await readWaiting(change, id)).length === 0) return;
    notify(change, {
      kind: "alert",
      title: `“${name}” was called while it was running`,
      body: "It has tools, and must not set itself off. So what was sent waits for the next call, or for Run now.",
      href: `/schedules#${id}`,
    });
  },
});
