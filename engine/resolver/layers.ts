import type { Binding } from "./binding";
import type { Item, Reason, Ruling, Shortage } from "./resolution";
import { isInRoom, layerOf, type Origin, type ScopeKey } from "./scope";

export const CORE: Ruling = {
  permitted: true,
  scope: "core",
  provenance: "mandatory-runtime-core",
  reason: "always-applies",
};

export const BY_OWNER: Ruling = {
  permitted: false,
  scope: "core",
  provenance: "owner-terms",
  reason: "barred-by-owner",
};

/** No binding changes it. */
export const isLocked = ({ provenance }: Pick<Ruling, "provenance">) =>
  provenance === CORE.provenance || provenance === BY_OWNER.provenance;

export const BY_DEFAULT: Ruling = {
  permitted: true,
  scope: "global",
  provenance: "global-default",
  reason: "on-by-default",
};

export const NOT_BOUND: Ruling = { ...BY_DEFAULT, permitted: false, reason: "not-bound-here" };

export function rulingOf({ scope, effect }: Binding): Ruling {
  const layer = layerOf(scope);
  if (effect === "exclude")
    return { permitted: false, scope, provenance: `${layer}-disabled`, reason: `explicit-${layer}-disable` };
  const [kind, reason] =
    effect === "include"
      ? (["binding", `matched-route-${layer}-binding`] as const)
      : (["override", `explicit-${layer}-override`] as const);
  return { permitted: true, scope, provenance: `private-runtime/${layer}-${kind}`, reason };
}

/** What a narrower binding has taken the place of. It keeps the scope and provenance of its own binding. */
export const overriddenBy = ({ scope }: Binding, ruling: Ruling): Ruling => ({
  ...ruling,
  permitted: false,
  reason: `overridden-by-${layerOf(scope)}-binding`,
});

/** A ruling that forbids keeps its reason, since that would still stand if the item were there. */
export function withAvailability(
  ruling: Ruling,
  shortage: Shortage | undefined,
): Omit<Item, "ref" | "label"> {
  const { permitted, scope, provenance } = ruling;
  return {
    available: !shortage,
    permitted,
    scope,
    provenance,
    reason: (permitted && shortage) || ruling.reason,
  };
}

/** The bindings that reach one place. */
export class Layers {
  readonly inRoom: boolean;
  /** It is a room of which the user has said nothing. */
  readonly unmapped: boolean;
  /** Widest first. */
  readonly bindings: Binding[];
  private readonly scopes: ScopeKey[];
  private readonly byRef = new Map<string, Binding[]>();

  constructor(
    private readonly origin: Origin,
    all: readonly Binding[],
  ) {
    this.scopes = [...origin.scopes, ...origin.roomScopes];
    this.bindings = all
      .filter(({ scope }) => this.scopes.includes(scope))
      .sort((a, b) => this.depthOf(a.scope) - this.depthOf(b.scope));
    for (const binding of this.bindings) this.byRef.set(binding.ref, [...this.of(binding.ref), binding]);
    this.inRoom = isInRoom(origin);
    this.unmapped = this.inRoom && !this.bindings.some((binding) => this.mayOpen(binding));
  }

  depthOf(scope: Ruling["scope"]): number {
    return scope === "core" ? -1 : this.scopes.indexOf(scope);
  }

  of(ref: string): Binding[] {
    return this.byRef.get(ref) ?? [];
  }

  /** In a room, a binding from outside it can close and never open. */
  mayOpen({ scope }: Binding): boolean {
    return !this.inRoom || this.origin.roomScopes.includes(scope);
  }

  /** How something private stands before any binding. `otherwise` is for where nobody reads along. */
  privately(otherwise: Ruling, reason: Reason = "private-not-bound-in-room"): Ruling {
    if (!this.inRoom) return otherwise;
    return {
      permitted: false,
      scope: "core",
      provenance: "room-default",
      reason: this.unmapped ? "unmapped-channel" : reason,
    };
  }

  /** Takes an item through the layers. Once one has disabled it, only an explicit override brings it back. */
  rule(ref: string, start: Ruling): Ruling {
    let last: Binding | undefined;
    for (const binding of this.of(ref)) {
      const isOutranked = binding.effect === "include" && last?.effect === "exclude";
      if (binding.effect === "exclude" || (this.mayOpen(binding) && !isOutranked)) last = binding;
    }
    return last ? rulingOf(last) : start;
  }
}
