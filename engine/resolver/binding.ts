import type { ScopeKey } from "./scope";

/**
 * - `include` turns an item on, unless a wider layer has turned it off.
 * - `exclude` turns it off.
 * - `override` turns it on even so.
 * - `replace` is for a profile: an override that also sets aside the profiles of wider layers.
 */
export const EFFECTS = ["include", "exclude", "override", "replace"] as const;
export type Effect = (typeof EFFECTS)[number];

export const APPROVAL_GATE = "approval-gate";
export const GATE_REF = `skill:${APPROVAL_GATE}`;
export const PURPOSE_REF = "context:purpose";

export const BINDING_LIMITS = {
  perUser: 2000,
  purposeChars: 300,
  profiles: 50,
  profileNameChars: 60,
  profileChars: 4000,
} as const;

export interface Binding {
  scope: ScopeKey;
  /** The item: `context:NAME`, `profile:ID`, `skill:ID` or `capability:NAME`. */
  ref: string;
  effect: Effect;
  /** A purpose's words. */
  text?: string | null;
}

/** A named text of the user's. Bindings point to it, so an edit reaches every place that has it. */
export interface Profile {
  id: string;
  name: string;
  text: string;
}

export interface Bindings {
  bindings: readonly Binding[];
  profiles: readonly Profile[];
}

export const NO_BINDINGS: Bindings = { bindings: [], profiles: [] };
