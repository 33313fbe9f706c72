import { z } from "zod";
import { TASK_LIMITS, TASK_TYPES, type TaskType } from "@/engine/heartbeat/task";
import { CHECK_STATUSES } from "@/engine/heartbeat/views";
import { termsOf } from "@/engine/search/terms";
import { isCleanText } from "@/engine/text/clean-text";
import { instant } from "@/lib/http/common-schemas";

const { weight, intervalSeconds: interval } = TASK_LIMITS;
const taskType = z.enum(Object.keys(TASK_TYPES) as TaskType[]);

const line = (most: number) =>
  z
    .string()
    .overwrite((text) => text.replace(/\s+/g, " ").trim())
    .max(most, `must be at most ${most} characters`)
    .refine(isCleanText, "holds a NUL byte or half of a character");

const topic = line(TASK_LIMITS.topicChars).refine(
  (words) => termsOf(words).length > 0,
  "needs a word to search for",
);

const fields = z.strictObject({
  name: line(TASK_LIMITS.nameChars).min(1, "is empty"),
  topics: z
    .array(topic)
    .max(TASK_LIMITS.topics, `may be at most ${TASK_LIMITS.topics}`)
    .describe("Each run searches for the next one. They are all that leaves the machine"),
  brief: line(TASK_LIMITS.briefChars).describe("What you care about, for the model that sifts the findings"),
  enabled: z.boolean(),
  weight: z
    .number()
    .min(weight.min)
    .max(weight.max)
    .describe("How likely it is to be chosen among those that are due"),
  intervalSeconds: z
    .int()
    .min(interval.min, "must be at least a minute")
    .max(interval.max, "must be at most 30 days"),
});

export const taskPatch = fields.partial();
export const newTask = taskPatch.required({ name: true, topics: true });
export type TaskPatch = z.infer<typeof taskPatch>;

const taskView = z.object({
  id: z.string(),
  type: taskType,
  ...fields.shape,
  runCount: z.int(),
  failures: z.int().describe("In a row"),
  lastRunAt: instant.nullable(),
  lastResult: z.string().nullable(),
  nextRunAt: instant.nullable().describe("When it is next due. Null while it would not run"),
  running: z.boolean(),
  unavailable: z.string().nullable().describe("What it lacks, if it cannot be turned on"),
});

export const heartbeatView = z.object({
  restingBecause: z.string().nullable().describe("Why no task runs, if none does"),
  tasks: z.array(taskView),
  chainChecks: z
    .array(
      z.object({
        at: instant,
        status: z.enum(CHECK_STATUSES),
        events: z.int(),
        problem: z.string().optional(),
      }),
    )
    .describe("The last 24, newest first"),
});

export const discoveryView = z.object({
  id: z.string(),
  source: taskType,
  title: z.string(),
  summary: z.string(),
  url: z.string().nullable(),
  topic: z.string().nullable(),
  relevance: z.number().describe("From 0 to 1"),
  aboutId: z.string().nullable().describe("The conversation that it is about"),
  createdAt: instant,
});
