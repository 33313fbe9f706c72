import { and, desc, eq, inArray, ne, type SQLWrapper, sql } from "drizzle-orm";
import { ALL_IMPORTS } from "@/engine/transcripts/slug";
import { imports } from "../schema/imports";
import { transcriptFiles as files, transcriptSources as sources } from "../schema/transcripts";
import type { Change, Scope } from "../scope";

export type SourceRow = Pick<typeof sources.$inferSelect, "slug" | "name" | "untrusted">;

/** Oldest first. */
export function listSourceRows({ db, userId }: Scope): Promise<SourceRow[]> {
  const { slug, name, untrusted } = sources;
  return db
    .select({ slug, name, untrusted })
    .from(sources)
    .where(eq(sources.userId, userId))
    .orderBy(sources.createdAt);
}

export function insertSource(change: Change, row: SourceRow): void {
  change.write(change.db.insert(sources).values({ ...row, userId: change.userId }));
}

export function removeSource({ db, userId, write }: Change, slug: string): void {
  write(db.delete(sources).where(and(eq(sources.userId, userId), eq(sources.slug, slug))));
}

export function insertFile({ db, userId, write }: Change, slug: string, importId: string): void {
  write(db.insert(files).values({ userId, slug, importId }).onConflictDoNothing());
}

export function removeFile({ db, userId, write }: Change, slug: string, importId: string): void {
  write(
    db.delete(files).where(and(eq(files.userId, userId), eq(files.slug, slug), eq(files.importId, importId))),
  );
}

/** A condition on `imports`. */
export const isFileOf = (userId: string | SQLWrapper, slug: string | SQLWrapper) =>
  sql`(${imports.userId} = ${userId} and ${imports.status} <> 'receiving' and (${slug} = ${ALL_IMPORTS.slug} or exists (
    select from ${files} f where f.user_id = ${userId} and f.slug = ${slug} and f.import_id = ${imports.id})))`;

export async function countFiles({ db, userId }: Scope, slug: string) {
  const [counts] = await db
    .select({
      files: sql`count(*)`.mapWith(Number),
      importing: sql`count(*) filter (where ${imports.status} = 'running')`.mapWith(Number),
      digest: sql<string>`encode(sha256(convert_to(coalesce(string_agg(${imports.id}, ' ' order by ${imports.id}), ''), 'UTF8')), 'hex')`,
    })
    .from(imports)
    .where(isFileOf(userId, slug));
  return counts ?? { files: 0, importing: 0, digest: "" };
}

/** The newest imports that are in a source, or that are not. */
export function listFileRows({ db, userId }: Scope, slug: string, inside: boolean, limit: number) {
  const others = and(
    eq(imports.userId, userId),
    ne(imports.status, "receiving"),
    sql`not ${isFileOf(userId, slug)}`,
  );
  return db
    .select()
    .from(imports)
    .where(inside ? isFileOf(userId, slug) : others)
    .orderBy(desc(imports.createdAt))
    .limit(limit);
}

export function readFileNames({ db, userId }: Scope, ids: string[]) {
  return db
    .select({ id: imports.id, filename: imports.filename, fetched: imports.fetched })
    .from(imports)
    .where(and(eq(imports.userId, userId), inArray(imports.id, ids)));
}
