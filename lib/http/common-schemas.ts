import { z } from "zod";
import { cleanText } from "@/engine/text/clean-text";

export const idParams = z.object({ id: z.string().max(128) });

/** How many items a page holds, from a query string. */
export const pageLimit = z.coerce
  .number({ error: "must be a whole number from 1 to 500" })
  .int()
  .min(1)
  .max(500)
  .optional();

/** The reply of a handler that returns nothing. */
export const done = z.object({ ok: z.literal(true) });

export const instant = z.iso.datetime();

export const webAddress = z
  .string()
  .refine((url) => url.length <= 8192, "is longer than 8,192 characters")
  .refine((url) => URL.canParse(url), "must be a whole address, such as https://example.com/page");

/** Somebody's words as one clean line. */
export const textLine = (maxChars: number) =>
  z
    .string({ error: "must be text" })
    .overwrite((text) =>
      cleanText(text)
        .replace(/[\s\p{Cc}]+/gu, " ")
        .trim(),
    )
    .max(maxChars, `must be at most ${maxChars} characters`);
