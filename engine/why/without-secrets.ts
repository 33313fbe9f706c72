import type { ChainLink } from "@/engine/audit/chain";
import type { Redactor } from "@/engine/text/redact";
import { someLeaf } from "@/engine/text/scan-json";
import type { Step, Timeline } from "./timeline";

// What is stored can hold a secret: words that were saved as a key only after they were said, for one.

const holdsSecret = (value: unknown, redact: Redactor) =>
  someLeaf(value, (leaf) => typeof leaf === "string" && redact(leaf) !== leaf);

function redacted<Value>(value: Value, redact: Redactor): Value {
  if (typeof value === "string") return redact(value) as Value;
  if (Array.isArray(value)) return value.map((item) => redacted(item, redact)) as Value;
  if (value === null || typeof value !== "object") return value;
  const entries = Object.entries(value).map(([key, item]) => [redact(key), redacted(item, redact)]);
  return Object.fromEntries(entries);
}

function stepsWithoutSecrets(steps: readonly Step[], redact: Redactor): Step[] {
  return steps.map((step) => {
    // A summary is cut to a line, and so may hold half of a secret.
    const unsafe = step.kind === "tool" && holdsSecret(step.input, redact);
    return redacted(unsafe ? { ...step, summary: step.tool } : step, redact);
  });
}

export function timelineWithoutSecrets({ steps, ...rest }: Timeline, redact: Redactor): Timeline {
  return { ...redacted(rest, redact), steps: stepsWithoutSecrets(steps, redact) };
}

export const withoutContent = ({ event, hash }: ChainLink): ChainLink => ({
  event,
  hash,
  salt: null,
  content: null,
});

/** Content cannot be changed without breaking its digest, so it is there whole or not at all. */
export function linkWithoutSecrets(link: ChainLink, redact: Redactor): ChainLink {
  return link.content !== null && holdsSecret(JSON.parse(link.content), redact) ? withoutContent(link) : link;
}
