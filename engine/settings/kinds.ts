import { z } from "zod";
import { isCleanText } from "@/engine/text/clean-text";
import { isTimeZone, NOT_A_ZONE } from "@/engine/time-zone";

/** A part of the engine. The setting of the same name turns it on and off. */
export type Subsystem =
  | "edcmDirectives"
  | "bandit"
  | "tensors"
  | "psi"
  | "omega"
  | "subcore"
  | "logging"
  | "recall"
  | "memoryInjection"
  | "heartbeat"
  | "synthesis"
  | "customTools";

interface Described {
  label: string;
  help: string;
  /** The page or the part of the console that shows its control; without one, the agent's settings. */
  page?:
    | "spending"
    | "billing"
    | "models"
    | "skills"
    | "traits"
    | "notifications"
    | "machines"
    | "chatApps"
    | "members"
    | "signUp"
    | Subsystem;
  /** It holds for the whole instance, and only the owner sees and sets it. */
  ownerOnly?: boolean;
}

export function wholeNumber(spec: Described & { min: number; max: number; default: number; unit: string }) {
  const error = `must be a whole number from ${spec.min} to ${spec.max}`;
  const schema = z.int({ error }).min(spec.min, error).max(spec.max, error);
  return { kind: "number" as const, whole: true, optional: false, ...spec, schema };
}

/** Any number in a range. `step` is only how finely its control moves, and 1 makes it a whole number. */
export function slider(spec: Described & { min: number; max: number; step: number; default: number }) {
  const error = `must be a ${spec.step === 1 ? "whole " : ""}number from ${spec.min} to ${spec.max}`;
  const schema = (spec.step === 1 ? z.int({ error }) : z.number({ error }))
    .min(spec.min, error)
    .max(spec.max, error);
  return { kind: "slider" as const, ...spec, schema };
}

export function dollars(spec: Described & { max: number; default: number }) {
  const error = `must be an amount in US dollars from 0 to ${spec.max}`;
  const schema = z.number({ error }).min(0, error).max(spec.max, error);
  return { kind: "number" as const, whole: false, optional: false, min: 0, unit: "USD", ...spec, schema };
}

/** A limit that is off, as null, until it is set. */
export function dollarsOrOff(spec: Described & { max: number }) {
  const amount = dollars({ ...spec, default: 0 });
  return { ...amount, optional: true, default: null, schema: amount.schema.nullable() };
}

export function toggle(spec: Described & { default: boolean }) {
  return { kind: "toggle" as const, ...spec, schema: z.boolean({ error: "must be true or false" }) };
}

export function choice<const Value extends string>(
  spec: Described & { options: Record<Value, string>; default: NoInfer<Value> },
) {
  const values = Object.keys(spec.options) as Value[];
  const schema = z.enum(values, { error: `must be one of ${values.join(", ")}` });
  return { kind: "choice" as const, ...spec, schema };
}

export function longText(spec: Described & { maxChars: number }) {
  const schema = z
    .string({ error: "must be text" })
    .max(spec.maxChars, `must be at most ${spec.maxChars} characters`)
    .refine(isCleanText, "holds a NUL byte or half of a character");
  return { kind: "text" as const, default: "", ...spec, schema };
}

export function timeZone(spec: Described) {
  const schema = z.string({ error: NOT_A_ZONE }).refine(isTimeZone, NOT_A_ZONE);
  return { kind: "zone" as const, default: "UTC", ...spec, schema };
}

export function timeOfDay(spec: Described & { default: string }) {
  const error = "must be a time of day from 00:00 to 23:59";
  return {
    kind: "time" as const,
    ...spec,
    schema: z.string({ error }).regex(/^([01]\d|2[0-3]):[0-5]\d$/, error),
  };
}

const name = z.string({ error: "must be a name" }).regex(/^[\w-]{1,64}$/, "must be a name");

/** One of the user's slots, or null for what `unset` says. `further` are choices that are no slot. */
export function slotChoice(spec: Described & { unset: string; further?: Record<string, string> }) {
  return { kind: "slot" as const, of: "slots" as const, default: null, ...spec, schema: name.nullable() };
}

export type NameKind = "slots" | "tools" | "searchedTools" | "toolFamilies" | "ptcaRoutes" | "pcnaRoutes";

/** Names of one kind, in order. */
export function nameList(spec: Described & { of: NameKind; most: number }) {
  const schema = z
    .array(name, { error: "must be a list of names" })
    .max(spec.most, `may name at most ${spec.most}`)
    .refine((names) => new Set(names).size === names.length, "names one twice");
  return { kind: "list" as const, default: [] as string[], ...spec, schema };
}
