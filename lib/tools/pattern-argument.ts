import { z } from "zod";
import { AppError, messageOf } from "@/engine/errors";

export const patternText = z.string().refine((text) => text.length <= 2000, "must be 1 to 2,000 characters");

/** A JavaScript regex, in which a leading (?i) ignores case. Run it only on a thread that can be ended. */
export function compilePattern(pattern: string): RegExp {
  const source = pattern.replace(/^\(\?i\)/, "");
  // Unicode mode refuses harmless escapes such as \-, so it is for the patterns that need it.
  const unicode = /\\[pPu]\{|[\u{10000}-\u{10ffff}]/u.test(source);
  try {
    return new RegExp(source, (source === pattern ? "" : "i") + (unicode ? "u" : ""));
  } catch (error) {
    throw new AppError("invalid", `${messageOf(error)}. Put \\ before a special character to match it.`);
  }
}
