import type { Capability } from "./catalogue";
import type { Layer, Origin, ScopeKey } from "./scope";

export type BoundReason =
  | `matched-route-${Layer}-binding`
  | `explicit-${Layer}-override`
  | `explicit-${Layer}-disable`
  | `overridden-by-${Layer}-binding`;

export type Shortage =
  "switched-off" | "nothing-stored" | "not-connected" | "sandbox-unusable" | "not-on-this-host";

export type Reason =
  | BoundReason
  | Shortage
  | "always-applies"
  | "write-like-flow"
  | "read-only-flow"
  | "on-by-default"
  | "not-bound-here"
  | "unmapped-channel"
  | "private-not-bound-in-room"
  | "capability-present-but-not-enabled-for-scope"
  | "needs-filesystem"
  | "barred-by-owner"
  | "would-run-outside-room"
  | "not-in-job-charter";

/** Whether a place may have an item, and on whose word. */
export interface Ruling {
  permitted: boolean;
  scope: ScopeKey | "core";
  provenance: string;
  reason: Reason;
}

/** It is included if it is both available and permitted. */
export interface Item extends Ruling {
  ref: string;
  label: string;
  available: boolean;
}

export interface ContextItem extends Item {
  kind: "runtime_core" | "private_context" | "private_profile_ref" | "channel_purpose";
  content_policy: "reference-only-no-private-content";
}

export interface SkillItem extends Item {
  skill_name: string;
  class: "runtime-core" | "scoped-workflow";
}

export const CONFIG_STATES = [
  "not-required",
  "private-config-required",
  "configured-private",
  "missing-private-config",
] as const;

export interface CapabilityItem extends Item {
  capability: Capability;
  config_state: (typeof CONFIG_STATES)[number];
  approval_required: boolean;
  /** Those that the turn has. One whose service is not connected stays, to offer the Connect button. */
  tools: string[];
}

export interface Lists<Each> {
  included: Each[];
  excluded: Each[];
}

/** It names things and holds none of their words, so it is safe to show and to store. */
export interface Resolution {
  origin: Origin;
  routing_status: "matched" | "unmapped";
  effective_context: Lists<ContextItem>;
  effective_skills: Lists<SkillItem>;
  effective_capabilities: Lists<CapabilityItem>;
}

export const isIncluded = ({ available, permitted }: Item) => available && permitted;

export const allOf = <Each>({ included, excluded }: Lists<Each>) => [...included, ...excluded];

export const itemsOf = (resolution: Resolution): Item[] => [
  ...allOf(resolution.effective_context),
  ...allOf(resolution.effective_skills),
  ...allOf(resolution.effective_capabilities),
];

export const findItem = (resolution: Resolution, ref: string) =>
  itemsOf(resolution).find((item) => item.ref === ref);
