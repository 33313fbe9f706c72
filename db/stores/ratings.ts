import { and, eq } from "drizzle-orm";
import type { Rating } from "@/engine/turn/chat-message";
import { ratings } from "../schema/bandit";
import type { Change, Scope } from "../scope";

const within = ({ userId }: Scope, conversationId: string) =>
  and(eq(ratings.conversationId, conversationId), eq(ratings.userId, userId));

/** By answer. */
export async function readRatings(scope: Scope, conversationId: string): Promise<Map<string, Rating>> {
  const rows = await scope.db.select().from(ratings).where(within(scope, conversationId));
  return new Map(rows.map(({ answerId, rating }) => [answerId, rating]));
}

export function setRating(
  change: Change,
  conversationId: string,
  answerId: string,
  rating: Rating | null,
): void {
  const { db, userId } = change;
  change.write(db.delete(ratings).where(and(within(change, conversationId), eq(ratings.answerId, answerId))));
  if (rating) change.write(db.insert(ratings).values({ conversationId, answerId, userId, rating }));
}
