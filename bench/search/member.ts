import type { SearchResult } from "@/lib/search/schemas";
import type { TestServer } from "@/tests/support/server";
import { addMember, importFor } from "../members";

/** A new user who has imported these conversations. */
export async function memberWith(server: TestServer, conversations: readonly object[]) {
  const { token } = await addMember(server);
  await importFor(server, token, conversations);
  async function search(q: string): Promise<SearchResult[]> {
    const found = await server.api(`/api/search?${new URLSearchParams({ q, limit: "10" })}`, { token });
    return (await found.json()).results;
  }
  return { token, search };
}
