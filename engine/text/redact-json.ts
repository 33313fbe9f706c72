import type { Redactor } from "./redact";
import { someLeaf } from "./scan-json";

// What is stored can hold a secret: words that were saved as a key only after they were said, for one.

export const holdsSecret = (value: unknown, redact: Redactor) =>
  someLeaf(value, (leaf) => typeof leaf === "string" && redact(leaf) !== leaf);

/** A copy of the data as JSON would hold it, with the secrets out of its keys and texts. */
export function redactJson<Value>(value: Value, redact: Redactor): Value {
  if (typeof value === "string") return redact(value) as Value;
  if (Array.isArray(value)) return value.map((item) => redactJson(item, redact)) as Value;
  if (value === null || typeof value !== "object") return value;
  // A date has no entries.
  if ("toJSON" in value && typeof value.toJSON === "function") return redactJson(value.toJSON(), redact);
  const entries = Object.entries(value).map(([key, item]) => [redact(key), redactJson(item, redact)]);
  return Object.fromEntries(entries);
}
