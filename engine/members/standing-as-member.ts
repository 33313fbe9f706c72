import type { Halt, Standing } from "@/engine/model/standing";
import { resolveSettings, SETTINGS } from "@/engine/settings/registry";
import { ownTerms, type StoredTerms, termsInForce } from "./terms";

interface Stored {
  role: "owner" | "member";
  changed: Record<string, unknown> | null;
  ownersChanged: Record<string, unknown> | null;
  terms: StoredTerms;
  suspendedAt: object | null;
  ownHalt: object | null;
  ownerHalt: object | null;
}

function haltOf({ role, suspendedAt, ownerHalt, ownHalt }: Stored): Halt {
  if (suspendedAt) return "suspended";
  if (ownerHalt && role !== "owner") return "owner";
  return ownHalt ? "own" : undefined;
}

/** The part of a user's standing in which the owner has a say. */
export function standingAsMember(
  user: Stored | undefined,
  billed = false,
): Pick<Standing, "settings" | "halt" | "terms"> {
  const chosen = user?.changed ?? {};
  const own = resolveSettings(chosen, user?.ownersChanged ?? {});
  if (user?.role !== "member") return { settings: own, halt: user && haltOf(user) };
  const given = termsInForce(own, ownTerms(user.terms, billed));
  // One who pays may go above the rule for all, and is held only to a budget that the owner has set for them.
  const terms = billed ? { ...given, monthlyUsd: user.terms.monthlyUsd ?? SETTINGS.monthlyUsd.max } : given;
  // A member who has chosen no limit has all that the owner gives, be it more than the default.
  const held = (name: "monthlyUsd" | "unpricedTokens") =>
    name in chosen ? Math.min(own[name], terms[name]) : given[name];
  const settings = { ...own, monthlyUsd: held("monthlyUsd"), unpricedTokens: held("unpricedTokens") };
  return { settings, halt: haltOf(user), terms };
}
