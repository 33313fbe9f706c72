import type { z } from "zod";

const SHOWN = 3;

const fieldOf = (path: PropertyKey[]) => path.map(String).join(".");

const wordsOf = (issue: z.core.$ZodIssue) =>
  issue.code === "invalid_type" && issue.expected === "nonoptional" ? "is required" : issue.message;

/** A failed schema check as a sentence that names the fields. */
export function describeIssues(error: z.ZodError): string {
  // A value of the wrong type fails its other checks too, in words that only confuse.
  const mistyped = new Set(
    error.issues.flatMap(({ code, path }) => (code === "invalid_type" ? fieldOf(path) : [])),
  );
  const issues = error.issues.filter(
    ({ code, path }) => code === "invalid_type" || !mistyped.has(fieldOf(path)),
  );
  const lines = issues
    .slice(0, SHOWN)
    .map((issue) => (issue.path.length > 0 ? `${fieldOf(issue.path)}: ${wordsOf(issue)}` : issue.message));
  const more = issues.length - SHOWN;
  return lines.join("; ") + (more > 0 ? `; and ${more} more` : "");
}
