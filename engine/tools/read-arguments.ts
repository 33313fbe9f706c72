import { LIMITS } from "@/engine/limits";
import { cleanText } from "@/engine/text/clean-text";
import { clipLine } from "@/engine/text/clip";
import { holdsUncleanText, nestsDeeperThan, someLeaf } from "@/engine/text/scan-json";

const isInfinite = (leaf: unknown) => typeof leaf === "number" && !Number.isFinite(leaf);

/** Always gives an object, because providers refuse a history in which a call's input is anything else. */
export function readArguments(json: string): { input: object; malformed?: string } {
  const malformed = (why: string) => ({ input: {}, malformed: `${why}: ${cleanText(clipLine(json, 200))}` });
  let input: unknown;
  try {
    input = json.trim() ? JSON.parse(json) : {};
  } catch {
    return malformed("The arguments are not valid JSON");
  }
  if (typeof input !== "object" || input === null || Array.isArray(input)) {
    return malformed("The arguments are not a JSON object");
  }
  if (nestsDeeperThan(input, LIMITS.jsonDepth)) return malformed("The arguments are nested too deeply");
  if (someLeaf(input, isInfinite)) return malformed("The arguments hold a number that is too large");
  // Running a mended command or path would do something other than what was asked.
  if (holdsUncleanText(input)) {
    return malformed("The arguments hold a NUL byte or half of a character");
  }
  return { input };
}
