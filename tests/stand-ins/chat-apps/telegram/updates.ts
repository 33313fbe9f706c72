import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { ChatAppStandIn, Delivery } from "../chat-app";
import { badRequest, Refused } from "./server";

type Post = Parameters<ChatAppStandIn["useWebhook"]>[0];

/** Updates wait here until a later offset, or a webhook's 2xx, confirms them. */
export function updateQueue() {
  let lastId = 7000;
  let queue: { update: { update_id: number }; confirm(): void }[] = [];
  let poller: { response: ServerResponse; wake(): void } | undefined;
  let webhook: { url: string; secret_token?: string } | undefined;
  let post: Post | undefined;
  let pumping = false;

  const call = (update: unknown, secret = webhook?.secret_token) =>
    post({
      headers: {
        "content-type": "application/json",
        ...(secret && { "x-telegram-bot-api-secret-token": secret }),
      },
      body: JSON.stringify(update),
    });

  async function pump() {
    if (pumping) return;
    pumping = true;
    while (webhook && post && queue.length > 0) {
      const [first] = queue;
      const response = await call(first.update).catch(() => undefined);
      if (response?.ok) {
        queue = queue.filter((one) => one !== first);
        first.confirm();
      } else await sleep(100);
    }
    pumping = false;
  }

  async function getUpdates({ offset = 0, timeout = 0, limit = 100 }, response: ServerResponse) {
    if (webhook) throw new Refused(409, "Conflict: can't use getUpdates method while webhook is active");
    for (const { update, confirm } of queue) if (update.update_id < offset) confirm();
    queue = queue.filter(({ update }) => update.update_id >= offset);

    const earlier = poller;
    poller = undefined;
    earlier?.wake();
    if (queue.length === 0 && timeout > 0) {
      const mine = { response, wake() {} };
      poller = mine;
      await new Promise<void>((wake) => {
        mine.wake = wake;
        response.on("close", wake);
        setTimeout(wake, timeout * 1000).unref();
      });
      if (poller !== mine) {
        // One that has hung up, as in a handover, broke no rule.
        await sleep(50);
        const violates = !response.destroyed && !webhook;
        throw new Refused(409, "Conflict: terminated by other getUpdates request", { violates });
      }
      poller = undefined;
    }
    return queue.slice(0, limit).map(({ update }) => update);
  }

  return {
    call,
    push(body: object): Delivery & { body: object } {
      const acknowledged = new Promise<void>((confirm) => {
        queue.push({ update: { update_id: ++lastId, ...body }, confirm });
      });
      poller?.wake();
      pump();
      return { acknowledged, body };
    },
    useWebhook(given: Post) {
      post = given;
      pump();
    },
    connections: () => (poller ? 1 : 0),
    dropConnections: () => void poller?.response.destroy(),
    stop() {
      post = undefined;
    },
    methods: {
      getUpdates,
      setWebhook(given) {
        if (!URL.canParse(given.url)) throw badRequest("bad webhook: Failed to parse URL");
        if (!/^[\w-]{1,256}$/.test(given.secret_token ?? "-"))
          throw badRequest("secret token contains unallowed characters");
        if (given.drop_pending_updates) queue = [];
        webhook = given;
        pump();
        return true;
      },
      deleteWebhook({ drop_pending_updates }) {
        if (drop_pending_updates) queue = [];
        webhook = undefined;
        return true;
      },
      getWebhookInfo: () => ({ url: webhook?.url ?? "", pending_update_count: queue.length }),
    },
  };
}
