/** The constraint that made a statement fail, if one did. Drizzle wraps the driver's error; a bare write does not. */
export function violatedConstraint(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  return "constraint" in error && typeof error.constraint === "string"
    ? error.constraint
    : violatedConstraint(error.cause);
}
