import { LIMITS } from "@/engine/limits";
import { cleanText, mapStrings } from "@/engine/text/clean-text";
import { clipLine } from "@/engine/text/clip";
import { nestsDeeperThan } from "@/engine/text/json-depth";

const holdsInfinity = (value: unknown): boolean =>
  typeof value === "object" && value !== null
    ? Object.values(value).some(holdsInfinity)
    : typeof value === "number" && !Number.isFinite(value);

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
  if (holdsInfinity(input)) return malformed("The arguments hold a number that is too large");
  const clean = mapStrings(input, cleanText);
  // Running a mended command or path would do something other than what was asked.
  if (JSON.stringify(clean) !== JSON.stringify(input)) {
    return malformed("The arguments hold a NUL byte or half of a character");
  }
  return { input };
}
