import { and, eq, inArray, sql } from "drizzle-orm";
import { hasExpired, isLive, secondsFromNow } from "../expiry";
import { looseBlobs, storedFiles } from "../schema/stored-files";
import type { Change, Queries, Scope } from "../scope";

/** Time for an upload to be taken in, and for a backup to read what its snapshot names. */
export const LOOSE_UNTIL = secondsFromNow(6 * 3600);

export async function noteLooseBlob(db: Queries, blob: string): Promise<void> {
  await db.insert(looseBlobs).values({ blob, expiresAt: LOOSE_UNTIL });
}

export function listExpiredBlobs(db: Queries, limit: number) {
  const isUsed = sql<boolean>`exists (select from ${storedFiles} used where used.blob = loose_blobs.blob)`;
  return db
    .select({ blob: looseBlobs.blob, isUsed })
    .from(looseBlobs)
    .where(hasExpired(looseBlobs))
    .limit(limit);
}

/** One that has come loose again meanwhile stays noted. */
export async function forgetExpiredBlobs(db: Queries, blobs: string[]): Promise<void> {
  await db.delete(looseBlobs).where(and(inArray(looseBlobs.blob, blobs), hasExpired(looseBlobs)));
}

export function noteUpload(change: Change, blob: string, size: number): void {
  const { db, userId: uploader } = change;
  change.write(db.insert(looseBlobs).values({ blob, size, uploader, expiresAt: LOOSE_UNTIL }));
}

export async function sumOpenUploads({ db, userId }: Scope): Promise<number> {
  const [row] = await db
    .select({ bytes: sql`coalesce(sum(${looseBlobs.size}), 0)`.mapWith(Number) })
    .from(looseBlobs)
    .where(and(eq(looseBlobs.uploader, userId), isLive(looseBlobs)));
  return row?.bytes ?? 0;
}

/** True once for each upload. It stays noted, since its token could write it again. */
export async function claimUpload({ db, userId }: Scope, blob: string): Promise<boolean> {
  const claimed = await db
    .update(looseBlobs)
    .set({ uploader: null })
    .where(and(eq(looseBlobs.blob, blob), eq(looseBlobs.uploader, userId), isLive(looseBlobs)))
    .returning({ blob: looseBlobs.blob });
  return claimed.length > 0;
}
