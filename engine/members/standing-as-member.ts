import type { Halt, Standing } from "@/engine/model/standing";
import { resolveSettings } from "@/engine/settings/registry";
import { type Terms, underTerms } from "./terms";

interface Stored {
  role: "owner" | "member";
  changed: Record<string, unknown> | null;
  ownersChanged: Record<string, unknown> | null;
  terms: Terms;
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
export function standingAsMember(user: Stored | undefined): Pick<Standing, "settings" | "halt"> {
  const own = resolveSettings(user?.changed ?? {}, user?.ownersChanged ?? {});
  return user
    ? { settings: underTerms(own, user.terms), halt: haltOf(user) }
    : { settings: own, halt: undefined };
}
