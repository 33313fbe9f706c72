import type { Redactor } from "@/engine/text/redact";
import { holdsSecret, redactJson } from "@/engine/text/redact-json";
import type { Step, Timeline } from "./timeline";

function stepsWithoutSecrets(steps: readonly Step[], redact: Redactor): Step[] {
  return steps.map((step) => {
    // A summary is cut to a line, and so may hold half of a secret.
    const unsafe = step.kind === "tool" && holdsSecret(step.input, redact);
    return redactJson(unsafe ? { ...step, summary: step.tool } : step, redact);
  });
}

export function timelineWithoutSecrets({ steps, ...rest }: Timeline, redact: Redactor): Timeline {
  return { ...redactJson(rest, redact), steps: stepsWithoutSecrets(steps, redact) };
}
