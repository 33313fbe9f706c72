import { z } from "zod";
import { DIRECTIVE_NAMES } from "@/engine/edcm/directive";
import { METRIC_NAMES } from "@/engine/edcm/metric";
import { cleanText } from "@/engine/text/clean-text";
import { SOURCE_LIMITS } from "@/engine/transcripts/views";
import { idParams, instant, webAddress } from "@/lib/http/common-schemas";
import { importView } from "@/lib/import/schemas";

export const slug = z.string().max(200).describe('A source\'s slug. "all" is every import');
export const slugParams = z.object({ slug });
export const fileParams = z.object({ slug, ...idParams.shape });

export const newSource = z.object({
  displayName: z
    .string()
    .overwrite((name) =>
      cleanText(name)
        .replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, " ")
        .replace(/^[\s\p{Default_Ignorable_Code_Point}]*$/u, "")
        .trim(),
    )
    .min(1, "must not be empty")
    .max(SOURCE_LIMITS.nameChars, `must be at most ${SOURCE_LIMITS.nameChars} characters`),
});

export const fetchRequest = z.object({
  url: webAddress,
  filename: z.string().max(240).optional().describe("By default, the end of the address"),
});

const metric = z.enum(METRIC_NAMES);
const directive = z.enum(DIRECTIVE_NAMES);
const share = z
  .number()
  .nullable()
  .describe("From 0 to 1, over the turns to which it applied. Null if there were none");

const figures = z.object({
  turns: z.int(),
  foreignTurns: z.int().describe("Not in English, and so measured without the word lists"),
  flagged: z.int().describe("Runs of turns in which a directive was called for"),
  metrics: z.record(metric, z.object({ turns: z.int(), average: share, peak: share })),
  directives: z
    .record(directive, z.int())
    .describe("On how many of the user's messages each would have fired"),
});

const scanned = figures.extend({
  scannedAt: instant,
  conversations: z.int(),
  outdated: z.boolean().describe("The source's files have changed since"),
});

export const sourceView = z.object({
  slug: z.string(),
  name: z.string(),
  untrusted: z.boolean().describe("The agent named it after reading outside content"),
  files: z.int(),
  importing: z.int().describe("Those of `files` that are still being imported"),
  scan: z
    .object({
      status: z.enum(["running", "done", "failed"]),
      waiting: z.boolean().describe("It is `running`, but waits for an import or for its turn"),
      progress: z.number().describe("From 0 to 1"),
      error: z.string().nullable(),
    })
    .nullable()
    .describe("The latest that was asked for"),
  summary: scanned.nullable().describe("Of the latest scan that finished"),
});

const fetched = z.boolean().describe("It came from an address, and is outside content");
export const fileView = importView.extend({ fetched });

export const reportView = scanned.extend({
  slug: z.string(),
  name: z.string(),
  window: z.int(),
  thresholds: z.partialRecord(directive, z.number().nullable()).describe("Null for a directive that was off"),
  series: z
    .array(figures.extend({ from: instant, to: instant }))
    .describe("Oldest first, with about as many turns in each"),
  passages: z.array(
    z.object({
      ...{ conversationId: z.string(), messageId: z.string(), title: z.string(), at: instant },
      ...{ metric, directive, value: z.number() },
      untrusted: z.boolean().describe("Its conversation is outside content, or has read some"),
      evidence: z.array(
        z.object({ messageId: z.string(), actor: z.string(), words: z.string(), why: z.string() }),
      ),
    }),
  ),
  files: z
    .array(figures.extend({ id: z.string(), filename: z.string(), fetched, conversations: z.int() }))
    .describe("The 100 with the most flagged passages"),
});
