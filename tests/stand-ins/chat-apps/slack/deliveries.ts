import { createHmac, randomUUID } from "node:crypto";
import { ACKNOWLEDGE_MS, createWebhookCalls, newDelivery, RETRY_MS } from "../common/webhook-calls";

/** So that a test's burst does not use up the 3 s of its last messages. */
const IN_FLIGHT = 8;

export function signedCall(secret: string, { kind, payload }, { retry = 0, at = Date.now() } = {}) {
  const form = kind === "interactive" ? { payload: JSON.stringify(payload) } : payload;
  const body = kind === "events_api" ? JSON.stringify(payload) : String(new URLSearchParams(form));
  const timestamp = String(Math.floor(at / 1000));
  const headers = {
    "content-type": kind === "events_api" ? "application/json" : "application/x-www-form-urlencoded",
    "x-slack-request-timestamp": timestamp,
    "x-slack-signature": `v0=${createHmac("sha256", secret).update(`v0:${timestamp}:${body}`).digest("hex")}`,
    ...(retry > 0 && { "x-slack-retry-num": String(retry) }),
  };
  return { headers, body };
}

/**
 * Socket Mode and the webhook. What is not acknowledged in 3 s comes three more times, and what a dead connection
 * held comes on the next. Slack does that only for events: for a command it stands for a person who tries again.
 */
export function slackDeliveries(workspace) {
  const webhook = createWebhookCalls(workspace.violations);
  const sockets = new Set();
  const waiting = new Set();
  const tickets = new Set();

  function pump() {
    const open = [...sockets].filter((socket) => socket.readyState === socket.OPEN);
    for (const delivery of [...waiting].slice(0, open.length && IN_FLIGHT)) {
      if (delivery.socket) continue;
      const { kind: type, payload, id, retries } = delivery;
      delivery.socket = open[Math.floor(Math.random() * open.length)];
      delivery.sentAt = Date.now();
      delivery.socket.send(JSON.stringify({ type, envelope_id: id, payload, retry_attempt: retries }));
      delivery.timer = setTimeout(() => retry(delivery), ACKNOWLEDGE_MS + (RETRY_MS[retries] ?? 0)).unref();
    }
  }
  function retry(delivery) {
    delivery.socket = undefined;
    if (delivery.kind !== "events_api") workspace.violations.push("A command or press waited for over 3 s");
    if (++delivery.retries > RETRY_MS.length) waiting.delete(delivery);
    pump();
  }

  return {
    webhook,
    /** Each address opens one connection. */
    newTicket() {
      const ticket = randomUUID();
      tickets.add(ticket);
      return ticket;
    },
    accept(socket, url) {
      if (!tickets.delete(url.searchParams.get("ticket")) || workspace.revoked) return socket.terminate();
      sockets.add(socket);
      socket.send(JSON.stringify({ type: "hello", num_connections: sockets.size }));
      socket.on("message", (data) => {
        const { envelope_id } = JSON.parse(data);
        const delivery = [...waiting].find(({ id }) => id === envelope_id);
        waiting.delete(delivery);
        clearTimeout(delivery?.timer);
        delivery?.acknowledge();
        pump();
      });
      socket.on("close", () => {
        sockets.delete(socket);
        for (const delivery of [...waiting].filter((one) => one.socket === socket)) {
          clearTimeout(delivery.timer);
          delivery.socket = undefined;
        }
        pump();
      });
      pump();
    },
    sendFrame(frame: string) {
      for (const socket of sockets) socket.send(frame);
    },
    deliver(kind: string, payload: unknown, chat = "") {
      const delivery = newDelivery({ id: randomUUID(), kind, payload, chat, retries: 0 });
      if (webhook.post) {
        const sign = (retry) => signedCall(workspace.values.signingSecret, delivery, { retry });
        void webhook.send(chat, sign).then((response) => response && delivery.acknowledge());
      } else {
        waiting.add(delivery);
        pump();
      }
      return delivery;
    },
  };
}
