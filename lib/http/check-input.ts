import type { z } from "zod";
import { AppError } from "@/engine/errors";
import { LIMITS } from "@/engine/limits";
import { isCleanText } from "@/engine/text/clean-text";
import { describeIssues } from "@/engine/text/describe-issues";
import { nestsDeeperThan } from "@/engine/text/json-depth";

function holdsUncleanText(value: unknown): boolean {
  if (typeof value === "string") return !isCleanText(value);
  if (value === null || typeof value !== "object") return false;
  return Object.entries(value).some(([key, item]) => !isCleanText(key) || holdsUncleanText(item));
}

/** Checks outside input against its schema, and against the limits that hold for all input. */
export function checkInput<Output>(schema: z.ZodType<Output>, input: unknown): Output {
  if (nestsDeeperThan(input, LIMITS.jsonDepth)) {
    throw new AppError("invalid", `The request is nested more than ${LIMITS.jsonDepth} levels deep.`);
  }
  const parsed = schema.safeParse(input);
  if (!parsed.success) throw new AppError("invalid", describeIssues(parsed.error));
  if (holdsUncleanText(parsed.data)) {
    throw new AppError(
      "invalid",
      "The text holds a NUL byte or half of a character. Remove it and try again.",
    );
  }
  return parsed.data;
}
