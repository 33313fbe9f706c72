import type { z } from "zod";
import { AppError } from "@/engine/errors";
import { LIMITS } from "@/engine/limits";
import { describeIssues } from "@/engine/text/describe-issues";
import { holdsUncleanText, nestsDeeperThan } from "@/engine/text/scan-json";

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
