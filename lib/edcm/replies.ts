import { z } from "zod";
import { DIRECTIVE_NAMES } from "@/engine/edcm/directive";
import { OUTCOMES } from "@/engine/edcm/history";
import { byMetric, METRIC_NAMES, METRICS } from "@/engine/edcm/metric";
import { OPERATORS } from "@/engine/edcm/operators";
import { instant } from "@/lib/http/common-schemas";

const share = z.number().min(0).max(1);
const directive = z.enum(DIRECTIVE_NAMES);
const alerts = z.array(z.enum(METRIC_NAMES.map((name) => METRICS[name].alert)));
const vector = z.record(z.enum(OPERATORS), share);
const window = z.object({ type: z.literal("turns"), W: z.int() });
const quote = z.object({ actor: z.string().nullable(), words: z.string(), why: z.string() });

const metric = z.object({
  value: share,
  range: z.array(z.number()),
  applicable: z.boolean().describe("False, with a value of 0, when there is nothing to measure"),
  evidence: z.array(
    quote.extend({ turn: z.int().nullable().describe("From 0; null for `goal` and `constraints`") }),
  ),
});

export const reportReply = z.object({
  edcmbone: z.object({
    thread_id: z.string(),
    used_context: z.object({
      window,
      retrieval: z.object({ mode: z.literal("none"), sources: z.array(z.string()), top_k: z.int() }),
      hygiene: z.object({ strip_secrets: z.boolean(), redact_keys: z.boolean() }),
      turns: z.int().describe("How many were in the window"),
    }),
    metrics: z.object(byMetric(() => metric)),
    alerts,
    alert_levels: z.object({ raise: share, clear: share }),
    recommendations: z.array(
      z.object({
        id: z.string(),
        rank: z.int(),
        title: z.string(),
        type: z.string(),
        requires_S4: z.boolean(),
        why: z.array(z.string()),
      }),
    ),
    held_directives: z
      .array(z.object({ directive, why: z.string() }))
      .describe("At their threshold, and not fired"),
    unchecked_constraints: z.array(z.string()).describe("Those of `constraints` that a0p cannot check"),
    language: z.object({
      english: z.boolean(),
      language_free_turns: z.array(z.int()).describe("Not in English, and measured without the word lists"),
    }),
    operators: z.object({
      actors: z.array(z.object({ actor: z.string(), role: z.enum(["person", "agent"]), vector })),
      between: z.array(z.string()).nullable().describe("The two actors that are compared"),
      delta: z.number().nullable(),
      decision: z.enum(["merge", "softfork", "fork"]).nullable(),
      contested: z.enum(OPERATORS).nullable().describe("The class in which they differ most"),
      align_risk: z.boolean(),
    }),
    sentinel_context: z.object({
      S5_context: z.object({ window, retrieval_mode: z.literal("none") }),
      S6_identity: z.object({ actor_map_version: z.string(), confidence: share }),
      S7_memory: z.object({ store_allowed: z.boolean(), retention: z.string() }),
      S8_risk: z.object({ score: share, flags: alerts }),
      S9_audit: z.object({ evidence_events: z.array(z.string()), retrieval_log: z.array(z.string()) }),
    }),
    snapshot_id: z.string(),
    provenance: z.object({ ts: instant, model: z.string(), build: z.string(), hash: z.string() }),
  }),
  directives: z.array(directive).describe("Those that fire under your settings"),
});

const placed = z.object({ conversationId: z.string(), answerId: z.string(), at: instant });
const values = z.object(byMetric(() => share.optional())).describe("A metric that did not apply is left out");

export const historyReply = z.object({
  snapshots: z
    .array(
      placed.extend({
        before: values,
        after: values.nullable(),
        alerts: z.array(z.enum(METRIC_NAMES)).describe("The metrics whose alerts were raised"),
        operators: z.object({ user: vector.optional(), assistant: vector.optional() }),
        foreign: z.boolean().describe("The message was not in English"),
      }),
    )
    .describe("One for each answer, oldest first"),
  firings: z
    .array(
      placed.extend({
        directive,
        value: share,
        threshold: share,
        evidence: z.array(quote),
        after: share.nullable().describe("The metric with the answer written"),
        next: share.nullable().describe("The metric with your next message, where that decided the outcome"),
        outcome: z.enum(OUTCOMES),
      }),
    )
    .describe("Newest first"),
});
