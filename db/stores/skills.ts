import { and, asc, eq, getTableColumns, isNotNull, notInArray, type SQL, sql } from "drizzle-orm";
import { prepared } from "../prepared";
import { skillFiles, skills, skillVersions } from "../schema/skills";
import type { Change, Scope } from "../scope";

export type SkillRow = typeof skills.$inferSelect;
export type VersionRow = typeof skillVersions.$inferSelect;
/** A version without what may be large. */
export type VersionHead = Omit<VersionRow, "body" | "fields" | "files">;
export type StoredSkill = SkillRow & { versions: VersionHead[] };

const { body: _body, fields: _fields, files: _files, ...HEAD } = getTableColumns(skillVersions);

const own = ({ userId }: Scope, id: string) => and(eq(skills.id, id), eq(skills.userId, userId));
const ownVersion = ({ userId }: Scope, skillId: string, version: number) =>
  and(
    eq(skillVersions.skillId, skillId),
    eq(skillVersions.version, version),
    eq(skillVersions.userId, userId),
  );

async function readWhere({ db, userId }: Scope, where?: SQL): Promise<StoredSkill[]> {
  const rows = await db
    .select({ skill: skills, head: HEAD })
    .from(skills)
    .innerJoin(skillVersions, eq(skillVersions.skillId, skills.id))
    .where(and(eq(skills.userId, userId), where))
    .orderBy(asc(skills.name), asc(skillVersions.version));
  const byId = new Map<string, StoredSkill>();
  for (const { skill, head } of rows) {
    byId.set(skill.id, { ...skill, versions: [...(byId.get(skill.id)?.versions ?? []), head] });
  }
  return [...byId.values()];
}

/** By name, each with its versions, oldest first. */
export const readSkills = (scope: Scope) => readWhere(scope);

export const findSkill = async (scope: Scope, id: string) => (await readWhere(scope, eq(skills.id, id)))[0];

export const findSkillNamed = async (scope: Scope, name: string) =>
  (await readWhere(scope, eq(skills.name, name)))[0];

export async function findVersion(
  scope: Scope,
  skillId: string,
  version: number,
): Promise<VersionRow | undefined> {
  const [row] = await scope.db
    .select()
    .from(skillVersions)
    .where(ownVersion(scope, skillId, version));
  return row;
}

/** Every skill, with the words of its approved version if it has one. */
export function readForCatalogue({ db, userId }: Scope) {
  const { id, name, deprecated, approvedVersion } = skills;
  const { version, description, fields } = skillVersions;
  return db
    .select({ id, name, deprecated, approvedVersion, approved: { version, description, fields } })
    .from(skills)
    .leftJoin(skillVersions, and(eq(skillVersions.skillId, id), eq(version, approvedVersion)))
    .where(eq(skills.userId, userId))
    .orderBy(asc(name));
}

const approvedTexts = prepared((db) =>
  db
    .select({
      id: skills.id,
      description: skillVersions.description,
      body: skillVersions.body,
      files: sql<number>`json_array_length(${skillVersions.files})`,
    })
    .from(skills)
    .innerJoin(skillVersions, eq(skillVersions.skillId, skills.id))
    .where(
      and(
        eq(skills.userId, sql.placeholder("userId")),
        eq(skills.deprecated, false),
        isNotNull(skillVersions.approvedAt),
        sql`(${skills.id}, ${skillVersions.version}) in (
          select * from unnest(${sql.placeholder("ids")}::text[], ${sql.placeholder("versions")}::int[]))`,
      ),
    ),
);

/** The only way by which a skill's instructions are read for a model. It gives no version that was never approved. */
export function readApprovedTexts({ db, userId }: Scope, wanted: readonly { id: string; version: number }[]) {
  const [ids, versions] = [wanted.map(({ id }) => id), wanted.map(({ version }) => version)];
  return approvedTexts(db).execute({ userId, ids, versions });
}

export async function findSkillFile({ db, userId }: Scope, skillId: string, sha256: string) {
  const [row] = await db
    .select({ content: skillFiles.content })
    .from(skillFiles)
    .where(
      and(eq(skillFiles.skillId, skillId), eq(skillFiles.sha256, sha256), eq(skillFiles.userId, userId)),
    );
  return row?.content;
}

export function listDrawnVersions({ db, userId }: Scope): Promise<VersionHead[]> {
  return db
    .select(HEAD)
    .from(skillVersions)
    .where(and(eq(skillVersions.userId, userId), isNotNull(skillVersions.conversationId)));
}

export function insertSkill(change: Change, skill: Pick<SkillRow, "id" | "name" | "lastVersion">): void {
  change.write(change.db.insert(skills).values({ ...skill, userId: change.userId }));
}

export function updateSkill(
  change: Change,
  id: string,
  fields: Partial<Pick<SkillRow, "approvedVersion" | "lastVersion" | "deprecated">>,
): void {
  change.write(change.db.update(skills).set(fields).where(own(change, id)));
}

export function addUses(change: Change, name: string, uses: number, lastUsedAt: Date): void {
  change.write(
    change.db
      .update(skills)
      .set({ uses: sql`${skills.uses} + ${uses}`, lastUsedAt })
      .where(and(eq(skills.userId, change.userId), eq(skills.name, name), isNotNull(skills.approvedVersion))),
  );
}

export function removeSkill(change: Change, id: string): void {
  change.write(change.db.delete(skills).where(own(change, id)));
}

export function insertVersion(
  change: Change,
  version: Omit<typeof skillVersions.$inferInsert, "userId">,
): void {
  change.write(change.db.insert(skillVersions).values({ ...version, userId: change.userId }));
}

export function updateVersion(
  change: Change,
  { skillId, version }: Pick<VersionHead, "skillId" | "version">,
  fields: Partial<Pick<VersionHead, "approvedAt" | "conversationId" | "answerId">>,
): void {
  change.write(
    change.db
      .update(skillVersions)
      .set(fields)
      .where(ownVersion(change, skillId, version)),
  );
}

/** With the files that no other version has, and with its skill if it was the only one. */
export function removeVersion(
  change: Change,
  { skillId, version }: Pick<VersionHead, "skillId" | "version">,
): void {
  const { db, userId } = change;
  const ofSkill = eq(skillVersions.skillId, skillId);
  const kept = db
    .select({ sha256: sql`json_array_elements(${skillVersions.files}) ->> 'sha256'` })
    .from(skillVersions)
    .where(ofSkill);
  const withVersions = db.select({ id: skillVersions.skillId }).from(skillVersions).where(ofSkill);
  change.write(db.delete(skillVersions).where(ownVersion(change, skillId, version)));
  change.write(
    db
      .delete(skillFiles)
      .where(
        and(
          eq(skillFiles.skillId, skillId),
          eq(skillFiles.userId, userId),
          notInArray(skillFiles.sha256, kept),
        ),
      ),
  );
  change.write(db.delete(skills).where(and(own(change, skillId), notInArray(skills.id, withVersions))));
}

export function insertSkillFile(change: Change, file: Omit<typeof skillFiles.$inferInsert, "userId">): void {
  const row = { ...file, userId: change.userId };
  change.write(change.db.insert(skillFiles).values(row).onConflictDoNothing());
}
