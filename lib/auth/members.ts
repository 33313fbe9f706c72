import { randomUUID } from "node:crypto";
import { insertUser, listUsers } from "@/db/stores/users";
import { decision } from "@/engine/audit/decision";
import type { Caller } from "@/lib/runtime/caller";
import { issueToken } from "./api-tokens";
import { refuseDuplicate } from "./refusals";

export const listMembers = (owner: Caller) => listUsers(owner.db);

/** A member for a program: it has an API token and no password. */
export async function createMember(owner: Caller, email: string): Promise<{ id: string; token: string }> {
  const id = randomUUID();
  const { token } = await owner.runtime.database
    .change(id, (change) => {
      insertUser(change, { email, role: "member" });
      return issueToken(change, "Made by the owner");
    })
    .catch(refuseDuplicate);
  // A change holds one user's chain, so the owner's hears of it second.
  await owner.change((change) =>
    change.audit(decision("member.created", { refs: [id], content: { email } })),
  );
  return { id, token };
}
