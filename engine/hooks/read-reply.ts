import { z } from "zod";
import { LIMITS } from "@/engine/limits";
import { cleanText } from "@/engine/text/clean-text";
import { clipLine } from "@/engine/text/clip";
import { describeIssues } from "@/engine/text/describe-issues";
import { holdsUncleanText, nestsDeeperThan } from "@/engine/text/scan-json";
import type { HookPoint } from "./hook";

const REASON_CHARS = 500;

const words = z.string().max(LIMITS.messageChars).regex(/\S/, "must not be blank").transform(cleanText);

const promptChange = z
  .object({ message: words.optional(), context: words.optional() })
  .refine(({ message, context }) => message ?? context, "give message, context or both");

const AMENDMENTS = {
  before_turn: promptChange,
  before_generate: promptChange,
  after_generate: z.object({ text: words }),
  before_tool: z.object({
    input: z
      .record(z.string(), z.json())
      .refine((input) => !holdsUncleanText(input), "holds a NUL byte or half of a character"),
  }),
  after_tool: z.object({ output: z.string().transform(cleanText) }),
} satisfies Record<HookPoint, z.ZodType>;

const envelope = z.object({ action: z.enum(["allow", "block", "amend"]), reason: z.string().nullish() });

export type HookReply<Point extends HookPoint = HookPoint> =
  | { action: "allow"; reason?: string }
  | { action: "block"; reason?: string }
  | { action: "amend"; reason?: string; change: z.output<(typeof AMENDMENTS)[Point]> }
  /** The hook gave no reply that can be followed. */
  | { action: "fail"; reason: string };

/** An empty body allows. Anything that is not understood is a failure, so that a slip never lets a step through. */
export function readReply<Point extends HookPoint>(point: Point, body: string): HookReply<Point> {
  const fail = (why: string) => ({ action: "fail" as const, reason: cleanText(clipLine(why, REASON_CHARS)) });
  if (!body.trim()) return { action: "allow" };
  let json: unknown;
  try {
    json = JSON.parse(body.trim());
  } catch {
    return fail('Its reply is not JSON. To allow, send {"action":"allow"} or an empty body.');
  }
  if (nestsDeeperThan(json, LIMITS.jsonDepth)) return fail("Its reply is nested too deeply.");
  const head = envelope.safeParse(json);
  if (!head.success) return fail(`Its reply is not understood: ${describeIssues(head.error)}`);

  const { action } = head.data;
  const reason = cleanText(clipLine(head.data.reason ?? "", REASON_CHARS)) || undefined;
  if (action !== "amend") return { action, reason };
  const change = AMENDMENTS[point].safeParse(json);
  if (!change.success) return fail(`Its amendment is not understood: ${describeIssues(change.error)}`);
  return { action, reason, change: change.data as z.output<(typeof AMENDMENTS)[Point]> };
}
