import { and, eq } from "drizzle-orm";
import { attachments } from "../schema/attachments";
import type { Change, Scope } from "../scope";

export type Attachment = Omit<typeof attachments.$inferSelect, "userId" | "createdAt">;

export function insertAttachment(change: Change, attachment: Attachment): void {
  change.write(change.db.insert(attachments).values({ ...attachment, userId: change.userId }));
  const { id, mediaType, size } = attachment;
  change.audit({
    type: "snapshot",
    action: "file.attached",
    actor: "user",
    refs: [id],
    facts: { mediaType, size },
  });
}

export async function findAttachment({ db, userId }: Scope, id: string): Promise<Attachment | undefined> {
  const [attachment] = await db
    .select()
    .from(attachments)
    .where(and(eq(attachments.userId, userId), eq(attachments.id, id)));
  return attachment;
}

export const listAllAttachments = ({ db, userId }: Scope) =>
  db
    .select({ id: attachments.id, filename: attachments.filename })
    .from(attachments)
    .where(eq(attachments.userId, userId));
