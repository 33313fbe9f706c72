import { and, avg, count, desc, eq, sql } from "drizzle-orm";
import type { Domain } from "@/engine/bandit/arm";
import type { Lesson } from "@/engine/bandit/learn";
import type { Correlation } from "@/engine/bandit/view";
import { insertMany } from "../insert-many";
import { banditCorrelations as lessons } from "../schema/bandit";
import type { Change, Scope } from "../scope";

/** Older answers say little about today's models, and would make the query grow without end. */
const CORRELATED_ANSWERS = 2000;

interface AnswerRef {
  conversationId: string;
  answerId: string;
}

const own = ({ userId }: Scope, { conversationId, answerId }: AnswerRef) =>
  and(eq(lessons.conversationId, conversationId), eq(lessons.answerId, answerId), eq(lessons.userId, userId));

export function insertLessons(change: Change, rows: readonly (AnswerRef & { lesson: Lesson })[]): void {
  const armOf = ({ pulls }: Lesson, wanted: Domain) => pulls.find(({ domain }) => domain === wanted)?.name;
  insertMany(
    change,
    lessons,
    rows.map(({ lesson, ...answer }) => ({
      ...answer,
      lesson,
      toolArm: lesson.tool,
      modelArm: armOf(lesson, "model") ?? "",
      ptcaArm: armOf(lesson, "ptca_route"),
      pcnaArm: armOf(lesson, "pcna_route"),
      jointReward: lesson.reward,
    })),
  );
}

export async function findLesson(scope: Scope, answer: AnswerRef): Promise<Lesson | undefined> {
  const [row] = await scope.db.select({ lesson: lessons.lesson }).from(lessons).where(own(scope, answer));
  return row?.lesson;
}

export function updateLesson(change: Change, answer: AnswerRef, lesson: Lesson): void {
  change.write(
    change.db.update(lessons).set({ lesson, jointReward: lesson.reward }).where(own(change, answer)),
  );
}

export function removeLessons(change: Change): void {
  change.write(change.db.delete(lessons).where(eq(lessons.userId, change.userId)));
}

function latest({ db, userId }: Scope, limit: number) {
  const { toolArm, modelArm, ptcaArm, pcnaArm, jointReward } = lessons;
  return db
    .select({ toolArm, modelArm, ptcaArm, pcnaArm, jointReward })
    .from(lessons)
    .where(eq(lessons.userId, userId))
    .orderBy(desc(lessons.seq))
    .limit(limit);
}

/** Oldest first. */
export async function listRewards(scope: Scope, limit: number): Promise<number[]> {
  return (await latest(scope, limit)).map(({ jointReward }) => jointReward).reverse();
}

/** Best first. Each is ranked as if it had two more answers of 0.5, so that one lucky answer does not lead. */
export function listCorrelations(scope: Scope, limit: number): Promise<Correlation[]> {
  const recent = latest(scope, CORRELATED_ANSWERS).as("recent");
  const { toolArm, modelArm, ptcaArm, pcnaArm, jointReward } = recent;
  return scope.db
    .select({
      toolArm,
      modelArm,
      ptcaArm,
      pcnaArm,
      jointReward: avg(jointReward).mapWith(Number),
      answers: count(),
    })
    .from(recent)
    .groupBy(toolArm, modelArm, ptcaArm, pcnaArm)
    .orderBy(sql`(sum(${jointReward}) + 1) / (count(*) + 2) desc`, modelArm, toolArm, ptcaArm, pcnaArm)
    .limit(limit);
}
