import { and, eq, sql } from "drizzle-orm";
import type { Brief } from "@/engine/context/brief";
import { rulesInForce } from "@/engine/pins/pins";
import { prepared } from "../prepared";
import { conversations } from "../schema/conversations";
import { projects } from "../schema/projects";
import { turns } from "../schema/turns";
import type { Scope } from "../scope";

const brief = prepared((db) =>
  db
    .select({
      clientInstructions: conversations.clientInstructions,
      pins: conversations.pins,
      private: conversations.private,
      undoNotes: conversations.undoNotes,
      presetId: conversations.presetId,
      repo: conversations.repo,
      room: conversations.room,
      project: {
        id: projects.id,
        name: projects.name,
        instructions: projects.instructions,
        files: projects.files,
      },
      queuedTurn: sql<string | null>`(
        select t.id from ${turns} t where t.conversation_id = ${conversations}.id and t.status = 'queued' limit 1)`,
    })
    .from(conversations)
    .leftJoin(projects, eq(projects.id, conversations.projectId))
    .where(
      and(eq(conversations.id, sql.placeholder("id")), eq(conversations.userId, sql.placeholder("userId"))),
    ),
);

/** The part of a brief that belongs to one conversation. */
export async function readConversationBrief(
  { db, userId }: Scope,
  id: string,
): Promise<Omit<Brief, "instructions">> {
  const [row] = await brief(db).execute({ id, userId });
  if (!row) return { clientInstructions: "", pins: [] };
  return {
    clientInstructions: row.clientInstructions,
    project: row.project ?? undefined,
    presetId: row.presetId ?? undefined,
    repo: row.repo ?? undefined,
    room: row.room ?? undefined,
    private: row.private || undefined,
    undoNotes: row.undoNotes,
    pins: rulesInForce(row.pins.filter(({ turnId }) => turnId !== row.queuedTurn)),
  };
}
