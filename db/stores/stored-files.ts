import { randomUUID } from "node:crypto";
import { eq, gt, or, type SQL, sql } from "drizzle-orm";
import { fileStamps, storedFiles } from "../schema/stored-files";
import type { Queries, Scope } from "../scope";
import { LOOSE_UNTIL } from "./loose-blobs";

export type StoredFile = typeof storedFiles.$inferSelect;

// These operators compare bytes whatever the collation, and "0" follows "/".
const isBelow = (folder: string) =>
  sql`(${storedFiles.path} ~>=~ ${`${folder}/`} and ${storedFiles.path} ~<~ ${`${folder}0`})`;

export async function findStoredFile(db: Queries, path: string): Promise<StoredFile | undefined> {
  const [row] = await db.select().from(storedFiles).where(eq(storedFiles.path, path));
  return row;
}

export function listStoredFiles(db: Queries, folders: string[]): Promise<StoredFile[]> {
  return db
    .select()
    .from(storedFiles)
    .where(or(...folders.map(isBelow)));
}

/** Of all users, by path. */
export function pageStoredFiles(db: Queries, after: string, limit: number): Promise<StoredFile[]> {
  return db
    .select()
    .from(storedFiles)
    .where(gt(storedFiles.path, after))
    .orderBy(storedFiles.path)
    .limit(limit);
}

export async function listStoredNames(db: Queries, folder: string): Promise<string[]> {
  const name = sql<string>`split_part(substr(${storedFiles.path}, length(${folder}) + 2), '/', 1)`;
  const rows = await db.selectDistinct({ name }).from(storedFiles).where(isBelow(folder));
  return rows.map((row) => row.name);
}

export async function readFileStamp({ db, userId }: Scope): Promise<string> {
  const [row] = await db.select().from(fileStamps).where(eq(fileStamps.userId, userId));
  return row?.stamp ?? "";
}

export async function removeFileStamp({ db, userId }: Scope): Promise<void> {
  await db.delete(fileStamps).where(eq(fileStamps.userId, userId));
}

const loosen = (blobs: SQL) => sql`
  insert into loose_blobs (blob, expires_at)
  select distinct blob, ${LOOSE_UNTIL} from (${blobs}) as dropped where blob is not null order by blob
  on conflict (blob) do update set expires_at = excluded.expires_at`;

/** One statement, so all or nothing. It writes only if `allowed` gives a row, and says whether it did. */
async function write(db: Queries, allowed: SQL, files: StoredFile[], removed: string[]): Promise<boolean> {
  const { rows } = await db.execute(sql`
    with allowed as (${allowed}),
    given as (
      select * from json_to_recordset(${JSON.stringify(files)}) as file (path text, kind text, mode int, size bigint,
        "modifiedMs" bigint, sha256 text, blob text, target text)
      where exists (select from allowed)),
    gone as (
      delete from stored_files where path = any(${sql.param(removed)}) and exists (select from allowed) returning blob),
    loosened as (${loosen(sql`select blob from gone union all select old.blob from stored_files old join given using (path)`)}),
    written as (
      insert into stored_files (path, kind, mode, size, modified_ms, sha256, blob, target) select * from given
      on conflict (path) do update set kind = excluded.kind, mode = excluded.mode, size = excluded.size,
        modified_ms = excluded.modified_ms, sha256 = excluded.sha256, blob = excluded.blob, target = excluded.target)
    select * from allowed`);
  return rows.length > 0;
}

export async function putStoredFiles(db: Queries, files: StoredFile[]): Promise<void> {
  await write(db, sql`select 1`, files, []);
}

/** Changes a user's workspace and bin if they still have `stamp`. Gives the new stamp, or undefined if they have not. */
export async function changeStampedFiles(
  { db, userId }: Scope,
  stamp: string,
  files: StoredFile[],
  removed: string[],
): Promise<string | undefined> {
  const next = randomUUID();
  const restamp = sql`
    insert into file_stamps (user_id, stamp) values (${userId}, ${next})
    on conflict (user_id) do update set stamp = excluded.stamp where file_stamps.stamp = ${stamp} returning 1`;
  return (await write(db, restamp, files, removed)) ? next : undefined;
}

/** Also everything below it. Gives the blobs that they had. */
export async function removeStoredFiles(db: Queries, path: string): Promise<string[]> {
  const { rows } = await db.execute<{ blob: string }>(sql`
    with gone as (delete from stored_files where path = ${path} or ${isBelow(path)} returning blob)
    ${loosen(sql`select blob from gone`)} returning blob`);
  return rows.map(({ blob }) => blob);
}
