import { setTimeout } from "node:timers/promises";

export const ACKNOWLEDGE_MS = 3000;
/** Slack's are none, a minute and five minutes. */
export const RETRY_MS = [50, 1000, 5000];

export function newDelivery<Fields>(fields: Fields) {
  let acknowledge: () => void;
  const acknowledged = new Promise<void>((resolve) => {
    acknowledge = resolve;
  });
  return { ...fields, acknowledged, acknowledge };
}

/**
 * Calls a0p's webhook, one call at a time for each chat. `sign` makes a call from the number of its retry.
 * A server that is down is tried until it is back, since the real pauses outlast a restart.
 */
export function createWebhookCalls(violations: string[]) {
  const lanes = new Map();
  let closed = false;

  async function deliver(sign) {
    for (let retry = 0; !closed && retry <= RETRY_MS.length; ) {
      const began = Date.now();
      const response = await calls.post(sign(retry)).catch(() => undefined);
      if (response?.ok) {
        if (Date.now() - began > ACKNOWLEDGE_MS) violations.push("A webhook call was not answered in 3 s");
        return response;
      }
      await setTimeout(response ? RETRY_MS[retry++] : 200, undefined, { ref: false });
    }
  }

  const calls = {
    post: undefined,
    /** Resolves with a0p's reply, or with nothing once it has given up. */
    send(chat: string, sign): Promise<Response | undefined> {
      lanes.set(
        chat,
        Promise.resolve(lanes.get(chat)).then(() => deliver(sign)),
      );
      return lanes.get(chat);
    },
    close() {
      closed = true;
    },
  };
  return calls;
}
