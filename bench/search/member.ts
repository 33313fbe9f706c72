import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { SearchResult } from "@/lib/search/schemas";
import type { TestServer } from "@/tests/support/server";

/** A new user who has imported these conversations. */
export async function memberWith(server: TestServer, conversations: readonly object[]) {
  const made = await server.api("/api/admin/users", { json: { email: `${randomUUID()}@example.test` } });
  const { token } = await made.json();
  const read = async (path: string, init = {}) => (await server.api(path, { token, ...init })).json();

  const body = new FormData();
  body.append("file", new Blob([JSON.stringify(conversations)]), "conversations.json");
  const { id } = await read("/api/import", { method: "POST", body });
  let outcome = { status: "running", imported: 0 };
  for (; outcome.status === "running"; await sleep(100)) outcome = await read(`/api/import/${id}`);
  if (outcome.imported !== conversations.length)
    throw new Error(`The import failed: ${JSON.stringify(outcome)}`);

  return {
    token: token as string,
    search: async (q: string): Promise<SearchResult[]> =>
      (await read(`/api/search?${new URLSearchParams({ q, limit: "10" })}`)).results,
  };
}
