import type { z } from "zod";

const SHOWN = 3;

/** A failed schema check as a sentence that names the fields. */
export function describeIssues(error: z.ZodError): string {
  const lines = error.issues
    .slice(0, SHOWN)
    .map(({ path, message }) => (path.length > 0 ? `${path.map(String).join(".")}: ${message}` : message));
  const more = error.issues.length - SHOWN;
  return lines.join("; ") + (more > 0 ? `; and ${more} more` : "");
}
