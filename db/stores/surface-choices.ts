import { and, desc, eq, gt, isNull, sql } from "drizzle-orm";
import type { Room } from "@/engine/surfaces/room";
import { SURFACE_LIMITS } from "@/engine/surfaces/surface";
import { conversations } from "../schema/conversations";
import { surfaceChoices } from "../schema/surfaces";
import type { Change, Scope } from "../scope";

type Choices = typeof surfaceChoices.$inferSelect;

const at = ({ userId }: Scope, room: string) =>
  and(eq(surfaceChoices.userId, userId), eq(surfaceChoices.room, room));

export async function readChoices(scope: Scope, room: string): Promise<Choices | undefined> {
  const [row] = await scope.db.select().from(surfaceChoices).where(at(scope, room));
  return row;
}

export function saveChoices(
  change: Change,
  room: string,
  { fresh, ...fields }: Partial<Pick<Choices, "slot" | "readUpTo">> & { fresh?: true },
): void {
  const set = { ...fields, freshAt: fresh && sql`now()` };
  change.write(
    change.db
      .insert(surfaceChoices)
      .values({ userId: change.userId, room, ...set })
      .onConflictDoUpdate({ target: [surfaceChoices.userId, surfaceChoices.room], set }),
  );
}

const isDirect = and(
  isNull(conversations.room),
  isNull(conversations.repo),
  eq(conversations.private, false),
  eq(conversations.outside, false),
);

const isIn = ({ surface, channel, thread }: Room) =>
  sql`(${conversations.room} ->> 'surface', ${conversations.room} -> 'channel' ->> 'id', coalesce(${conversations.room} -> 'thread' ->> 'id', ''))
    = (${surface}, ${channel.id}, ${thread?.id ?? ""})`;

/** The conversation that the user's next message there continues, if any. `key` is the room's in `surface_choices`. */
export async function findOngoing(scope: Scope, room: Room | undefined, key: string) {
  const freshAt = scope.db.select({ at: surfaceChoices.freshAt }).from(surfaceChoices).where(at(scope, key));
  const [row] = await scope.db
    .select({ id: conversations.id, title: conversations.title })
    .from(conversations)
    .where(
      and(
        eq(conversations.userId, scope.userId),
        gt(conversations.updatedAt, sql`now() - make_interval(hours => ${SURFACE_LIMITS.bridgeHours})`),
        gt(conversations.spokeAt, sql`coalesce(${freshAt}, '-infinity')`),
        room ? isIn(room) : isDirect,
      ),
    )
    .orderBy(desc(conversations.spokeAt))
    .limit(1);
  return row;
}
