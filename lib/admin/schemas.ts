import { z } from "zod";
import { termsPatch } from "@/engine/members/terms";
import { pageLimit, textLine } from "@/lib/http/common-schemas";

export const memberQuery = z.object({
  q: textLine(254).toLowerCase().optional().describe("A part of the email"),
  suspended: z.stringbool().optional().describe("`true` lists only those who are suspended"),
  order: z.enum(["oldest", "newest"]).optional(),
  after: z
    .string()
    .regex(/^\d{1,17}_[\w-]{1,128}$/, "must be the `next` of the page before")
    .optional(),
  limit: pageLimit.describe("Without it, everybody is listed"),
});

export const memberPatch = termsPatch.extend({ suspended: z.boolean().optional() });
