import { wasTaken } from "./client";

const READS = [
  "/",
  "/account",
  "/api/chat",
  "/api/search?q=whole+answer",
  "/api/notifications",
  "/api/metrics/costs",
  "/api/billing",
  "/api/audit",
  "/api/runs",
];

export async function browse({ client, dice, conversationId }) {
  const path = dice.pick(conversationId ? [...READS, `/c/${conversationId}`] : READS);
  // A conversation whose first message was refused does not exist.
  wasTaken(await client.insist(path), ...(READS.includes(path) ? [] : [404]));
}

export async function writeFile({ client, dice }, tag) {
  const json = { path: `notes/${dice.between(1, 20)}.txt`, content: `${tag}\n`.repeat(1000) };
  wasTaken(await client.insist("/api/files/write", { json }));
}
