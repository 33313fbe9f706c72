import { type Profile, PURPOSE_REF } from "./binding";
import { CONTEXT_ITEMS, type ContextName, contextRef, profileRef } from "./catalogue";
import { BY_DEFAULT, CORE, type Layers, NOT_BOUND, overriddenBy, rulingOf, withAvailability } from "./layers";
import type { ContextItem, Ruling, Shortage } from "./resolution";

/** Why each piece of context is not there. Undefined if it is. */
export type ContextAtHand = Record<ContextName, Shortage | undefined>;

const NAMES = Object.keys(CONTEXT_ITEMS) as ContextName[];

const item = (
  kind: ContextItem["kind"],
  ref: string,
  label: string,
  ruling: Ruling,
  shortage?: Shortage,
): ContextItem => ({
  ref,
  label,
  kind,
  ...withAvailability(ruling, shortage),
  content_policy: "reference-only-no-private-content",
});

/** The narrowest one counts. */
function purposes(layers: Layers): ContextItem[] {
  const given = layers.of(PURPOSE_REF).filter((binding) => layers.mayOpen(binding));
  const narrowest = given.at(-1);
  const purpose = (ruling: Ruling, shortage?: Shortage) =>
    item("channel_purpose", PURPOSE_REF, "What this place is for", ruling, shortage);
  if (!narrowest)
    return layers.inRoom ? [purpose(layers.privately(NOT_BOUND, "nothing-stored"), "nothing-stored")] : [];
  return given.map((binding) =>
    purpose(binding === narrowest ? rulingOf(binding) : overriddenBy(narrowest, rulingOf(binding))),
  );
}

/** Widest first, which is the order in which the model reads them. */
function profileItems(layers: Layers, profiles: readonly Profile[]): ContextItem[] {
  const refs = new Set(profiles.map(({ id }) => profileRef(id)));
  const replacing = layers.bindings.findLast(
    (binding) => binding.effect === "replace" && refs.has(binding.ref) && layers.mayOpen(binding),
  );
  return profiles
    .map(({ id, name }) => {
      const ruling = layers.rule(profileRef(id), layers.privately(NOT_BOUND));
      const isSetAside =
        replacing && ruling.permitted && layers.depthOf(ruling.scope) < layers.depthOf(replacing.scope);
      return item(
        "private_profile_ref",
        profileRef(id),
        name,
        isSetAside ? overriddenBy(replacing, ruling) : ruling,
      );
    })
    .sort((a, b) => layers.depthOf(a.scope) - layers.depthOf(b.scope));
}

export function resolveContext(
  layers: Layers,
  atHand: ContextAtHand,
  profiles: readonly Profile[],
): ContextItem[] {
  const start = layers.privately(BY_DEFAULT);
  return [
    item("runtime_core", "context:core", "a0p's own instructions, and this conversation", CORE),
    ...purposes(layers),
    ...NAMES.map((name) => {
      const ref = contextRef(name);
      return item("private_context", ref, CONTEXT_ITEMS[name], layers.rule(ref, start), atHand[name]);
    }),
    ...profileItems(layers, profiles),
  ];
}
