import { randomUUID } from "node:crypto";
import type { Change } from "@/db/scope";
import { readBillingAccount } from "@/db/stores/billing-accounts";
import { readBalance } from "@/db/stores/credits";
import {
  countUsers,
  findMember,
  type MemberQuery,
  type MemberRow,
  patchTerms,
  selectMembers,
  setSuspended,
} from "@/db/stores/members";
import { readStanding } from "@/db/stores/standing";
import { insertUser } from "@/db/stores/users";
import { decision } from "@/engine/audit/decision";
import { MICROS_PER_USD } from "@/engine/budget/budget";
import { AppError, notFound } from "@/engine/errors";
import { ownTerms, type TermsPatch, termsInForce } from "@/engine/members/terms";
import type { Member, MemberDetails } from "@/engine/members/views";
import { deleteAccount } from "@/lib/account/delete-account";
import { issueToken } from "@/lib/auth/api-tokens";
import { refuseDuplicate } from "@/lib/auth/refusals";
import { stopWork } from "@/lib/halt/stop-work";
import { type Caller, runtimeFor } from "@/lib/runtime/caller";
import { readNameOptions } from "@/lib/settings/name-options";

const viewOf = ({ billed }: Caller, { cursor: _, costMicros, createdAt, ...member }: MemberRow): Member => ({
  ...member,
  terms: ownTerms(member.terms, billed),
  createdAt: createdAt.toISOString(),
  costUsd: costMicros / MICROS_PER_USD,
});

export async function listMembers(owner: Caller, { limit, ...query }: MemberQuery) {
  const rows = await selectMembers(owner.db, { ...query, limit: limit && limit + 1 });
  const page = rows.slice(0, limit);
  return {
    users: page.map((row) => viewOf(owner, row)),
    next: (rows.length > page.length && page.at(-1)?.cursor) || null,
  };
}

export const countMembers = (owner: Caller) => countUsers(owner.db);

async function requireMember({ db }: Pick<Caller, "db">, id: string): Promise<MemberRow> {
  const member = await findMember(db, id);
  if (!member) throw notFound("member");
  if (member.role === "owner")
    throw new AppError("conflict", "That is your own account. This is for members.");
  return member;
}

export async function readMember(owner: Caller, id: string): Promise<MemberDetails> {
  const theirs = runtimeFor(owner.runtime, id);
  const [member, { settings }, { complimentary }, balanceMicros] = await Promise.all([
    requireMember(owner, id),
    readStanding(owner),
    readBillingAccount(theirs),
    readBalance(theirs),
  ]);
  const view = viewOf(owner, member);
  return {
    ...view,
    inForce: termsInForce(settings, view.terms),
    complimentary,
    creditsUsd: balanceMicros / MICROS_PER_USD,
  };
}

/** A member for a program: it has an API token and no password. */
export async function createMember(owner: Caller, email: string): Promise<{ id: string; token: string }> {
  const id = randomUUID();
  const { token } = await owner.runtime.database
    .change(id, (change) => {
      insertUser(change, { email, role: "member" });
      return issueToken(change, "Made by the owner");
    })
    .catch(refuseDuplicate);
  await owner.change((change) =>
    change.audit(decision("member.created", { refs: [id], content: { email } })),
  );
  return { id, token };
}

/** Both chains hear of it. A change holds one user's, so the owner's hears second. */
async function changeMember(
  owner: Caller,
  id: string,
  what: string,
  terms: TermsPatch,
  work: (change: Change) => void,
) {
  const { email } = await runtimeFor(owner.runtime, id).change(async (change) => {
    const member = await requireMember(change, id);
    work(change);
    change.audit({ ...decision(`account.${what}`, { content: terms }), actor: "system" });
    return member;
  });
  await owner.change((change) =>
    change.audit(decision(`member.${what}`, { refs: [id], content: { email, ...terms } })),
  );
}

async function refuseUnknownNames(owner: Caller, id: string, { barredSlots, barredTools }: TermsPatch) {
  if (!barredSlots && !barredTools) return;
  const [{ slots, toolFamilies }, { inForce }] = await Promise.all([
    readNameOptions(owner),
    readMember(owner, id),
  ]);
  // One that is barred already may stay, though its slot has since gone.
  for (const [term, names, known] of [
    ["barredSlots", barredSlots, [...Object.keys(slots), ...inForce.barredSlots]],
    ["barredTools", barredTools, Object.keys(toolFamilies)],
  ] as const) {
    const unknown = names?.find((name) => !known.includes(name));
    if (unknown)
      throw new AppError(
        "invalid",
        `${term}: "${unknown}" is not one of ${known.join(", ") || "your ready slots"}.`,
      );
  }
}

export async function updateMember(
  owner: Caller,
  id: string,
  { suspended, ...terms }: TermsPatch & { suspended?: boolean },
) {
  await refuseUnknownNames(owner, id, terms);
  if (Object.keys(terms).length > 0)
    await changeMember(owner, id, "terms_set", terms, (change) => patchTerms(change, terms));
  if (suspended !== undefined)
    await changeMember(owner, id, suspended ? "suspended" : "reinstated", {}, (change) =>
      setSuspended(change, suspended),
    );
  if (suspended) await stopWork(runtimeFor(owner.runtime, id));
  return readMember(owner, id);
}

export async function deleteMember(owner: Caller, id: string): Promise<void> {
  await requireMember(owner, id);
  await deleteAccount(runtimeFor(owner.runtime, id));
  await owner.change((change) => change.audit(decision("member.deleted", { refs: [id] })));
}
