import { and, eq, sql } from "drizzle-orm";
import { prepared } from "../prepared";
import { conversations } from "../schema/conversations";
import { projects } from "../schema/projects";
import type { Change, Scope } from "../scope";

export type Project = Omit<typeof projects.$inferSelect, "userId" | "createdAt">;

const { id, name, instructions, files } = projects;
const own = ({ userId }: Scope, projectId: string) => and(eq(id, projectId), eq(projects.userId, userId));

const byId = prepared((db) =>
  db
    .select({ id, name, instructions, files })
    .from(projects)
    .where(and(eq(id, sql.placeholder("id")), eq(projects.userId, sql.placeholder("userId")))),
);

export async function findProject({ db, userId }: Scope, projectId: string): Promise<Project | undefined> {
  const [project] = await byId(db).execute({ id: projectId, userId });
  return project;
}

export function listProjectSummaries({ db, userId }: Scope) {
  return db
    .select({
      id,
      name,
      fileCount: sql<number>`json_array_length(${files})`,
      conversationCount: sql<number>`(select count(*)::int from ${conversations} c where c.project_id = ${projects}.id)`,
    })
    .from(projects)
    .where(eq(projects.userId, userId))
    .orderBy(sql`lower(${name})`, id);
}

export function insertProject(change: Change, project: Project): void {
  change.write(change.db.insert(projects).values({ ...project, userId: change.userId }));
}

export function saveProject(change: Change, { id: projectId, ...fields }: Project): void {
  change.write(change.db.update(projects).set(fields).where(own(change, projectId)));
}

export function removeProject(change: Change, projectId: string): void {
  change.write(change.db.delete(projects).where(own(change, projectId)));
}
