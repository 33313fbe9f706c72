import { AppError } from "@/engine/errors";

const LONGEST_LINEAGE = 3;

/**
 * A run's lineage names what each run was for that led to it, oldest first, and ends with its own origin. Refusing an
 * origin that is in it already is what keeps a job from triggering itself, directly or through others.
 */
export function extendLineage(parents: readonly string[], origin: string): string[] {
  if (parents.includes(origin))
    throw new AppError("conflict", "This work would set itself off again, so it was not started.");
  if (parents.length >= LONGEST_LINEAGE) {
    const why = `Background work may set off further work only ${LONGEST_LINEAGE - 1} times in a row.`;
    throw new AppError("conflict", why);
  }
  return [...parents, origin];
}
