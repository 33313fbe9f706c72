import { setTimeout as sleep } from "node:timers/promises";
import type { Scope } from "@/db/scope";
import { findConnection, leaseRenewal, updateConnection } from "@/db/stores/connections";
import { connectPage, PERMISSIONS, type Permission, SERVICE_NAMES } from "@/engine/connections/connection";
import { notConnected, shortfallOf } from "@/engine/connections/not-connected";
import { familyFor } from "@/engine/resolver/tool-families";
import { refuseIfBarred } from "@/lib/members/refusals";
import { notify } from "@/lib/notifications/notify";
import type { UserRuntime } from "@/lib/runtime/caller";
import { readNangoGrant } from "./nango";
import { type Issued, requestTokens, TOKEN_MS } from "./request-tokens";
import { type Grant, grants } from "./sealed";

const LEASE_SECONDS = TOKEN_MS / 1000 + 5;
const POLL_MS = 100;
const ENDED = { ended: true, scopes: null };

/** Throws an error that names the permission, unless the user has given it and may use it. It asks only the database. */
export async function requireConnection(user: UserRuntime, permission: Permission, scope: Scope = user) {
  const { service } = PERMISSIONS[permission];
  const [row] = await Promise.all([
    findConnection(scope, service),
    refuseIfBarred(scope, familyFor(permission)),
  ]);
  const shortfall = shortfallOf(permission, row);
  const grant = grants.open(user, service, row?.sealedGrant);
  if (shortfall || !row || !grant) throw shortfall ?? notConnected(permission, ENDED);
  return { ...row, grant };
}

type Held = Awaited<ReturnType<typeof requireConnection>>;

/** Marks the grant as ended, unless a newer one has come. The user is told once. */
export async function endGrant(user: UserRuntime, permission: Permission, { service, sealedGrant }: Held) {
  await user.change(async (change) => {
    const row = await findConnection(change, service);
    if (row?.sealedGrant !== sealedGrant || row.ended) return;
    updateConnection(change, service, { ended: true });
    change.audit({ type: "alert", action: "connection.ended", actor: "system", facts: { service } });
    notify(change, {
      kind: "failed",
      title: `Reconnect ${SERVICE_NAMES[service]}`,
      body: "Its sign-in has expired or was revoked. Nothing that needs it works until you reconnect.",
      href: connectPage(permission),
    });
  });
  return notConnected(permission, ENDED);
}

async function fetchNew(
  { runtime }: UserRuntime,
  { service, grant: { refreshToken, nangoId } }: Held,
): Promise<Issued | undefined> {
  if (nangoId) return readNangoGrant(runtime, service, nangoId);
  if (!refreshToken) return undefined;
  return requestTokens(runtime, service, { grant_type: "refresh_token", refresh_token: refreshToken });
}

async function renewUnderLease(user: UserRuntime, permission: Permission, stale: Held): Promise<void> {
  const { service } = stale;
  let issued: Issued | undefined;
  try {
    issued = await fetchNew(user, stale);
    if (!issued) throw await endGrant(user, permission, stale);
  } finally {
    await user.change(async (change) => {
      if ((await findConnection(change, service))?.sealedGrant !== stale.sealedGrant) return;
      leaseRenewal(change, service, 0);
      if (!issued) return;
      const sealedGrant = grants.seal(user, service, issued.grant);
      updateConnection(change, service, { sealedGrant, scopes: issued.scopes ?? stale.scopes });
    });
  }
}

/** One refresh at a time, on any number of instances. Whoever comes second waits, and takes what the first stored. */
export async function renewGrant(user: UserRuntime, permission: Permission, stale: Held): Promise<Held> {
  for (;;) {
    const [current, isMine] = await user.change(async (change) => {
      const held = await requireConnection(user, permission, change);
      const isFree = held.sealedGrant === stale.sealedGrant && !held.isRefreshing;
      if (isFree) leaseRenewal(change, held.service, LEASE_SECONDS);
      return [held, isFree] as const;
    });
    if (current.sealedGrant !== stale.sealedGrant) return current;
    await (isMine ? renewUnderLease(user, permission, stale) : sleep(POLL_MS));
  }
}

const isSpent = ({ expiresAt }: Grant, now: number) => expiresAt !== undefined && expiresAt <= now;

/** The connection, with a token that has not run out. */
export async function freshConnection(user: UserRuntime, permission: Permission): Promise<Held> {
  const held = await requireConnection(user, permission);
  return isSpent(held.grant, user.runtime.clock.now()) ? renewGrant(user, permission, held) : held;
}
