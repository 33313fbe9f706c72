import { z } from "zod";
import { lineUpSchema } from "./line-up";

const seatSchema = z.object({
  slot: z.string(),
  /** What the user and the other models call it. No two seats of a run share one. */
  name: z.string(),
  model: z.string(),
  /** How much its model can read beside its answer. */
  roomTokens: z.number(),
  outputTokens: z.number(),
});

const messageSchema = z.object({ role: z.enum(["user", "assistant"]), text: z.string() });

/** All that decides a run's calls, so that it makes the same ones after a crash. It is stored. */
export const planSchema = z.object({
  lineUp: lineUpSchema,
  prompt: z.string(),
  /** One for each of the line-up's members. */
  seats: z.array(seatSchema),
  /** For the dice. */
  seed: z.string(),
  /** The end of the conversation that it began in, oldest first. */
  history: z.array(messageSchema),
  /** That conversation's pinned rules. */
  rules: z.array(z.string()),
  /** The agent wrote the prompt and the personas. */
  byAgent: z.boolean(),
  /** Outside content may have shaped its answers. */
  marked: z.boolean(),
});

export type Plan = z.infer<typeof planSchema>;
type Seat = z.infer<typeof seatSchema>;
export type Message = z.infer<typeof messageSchema>;

export function seatOf({ seats }: Pick<Plan, "seats">, slotIdx: number): Seat {
  const seat = seats[slotIdx];
  if (!seat) throw new Error(`The plan has no seat ${slotIdx}.`);
  return seat;
}

/** Two seats of one label are told apart by their places. */
export function nameSeats(labels: readonly string[]): string[] {
  const clash = new Set(labels).size < labels.length;
  return labels.map((label, at) => (clash ? `${at + 1}. ${label}` : label));
}
