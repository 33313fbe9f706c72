import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { TestServer } from "@/tests/support/server";

export interface Member {
  id: string;
  token: string;
}

export async function addMember(server: TestServer): Promise<Member> {
  return (await server.api("/api/admin/users", { json: { email: `${randomUUID()}@example.test` } })).json();
}

/** Imports conversations in a0p's plain format, and waits until all are there. */
export async function importFor(server: TestServer, token: string, conversations: readonly object[]) {
  const read = async (path: string, init = {}) => (await server.api(path, { token, ...init })).json();
  const body = new FormData();
  body.append("file", new Blob([JSON.stringify(conversations)]), "conversations.json");
  const { id } = await read("/api/import", { method: "POST", body });
  let outcome = { status: "running", imported: 0 };
  for (; outcome.status === "running"; await sleep(100)) outcome = await read(`/api/import/${id}`);
  if (outcome.imported !== conversations.length)
    throw new Error(`The import failed: ${JSON.stringify(outcome)}`);
}
