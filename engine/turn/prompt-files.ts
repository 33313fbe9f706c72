import type { FileContent } from "@/engine/context/entry-messages";
import type { Model } from "@/engine/model/model";
import { filesOf } from "./entry";
import { giveNotice, hasNotice, type Turn } from "./turn";

const FILES_IN_A_PROMPT = 20;
/** What a user attaches for the model to look at, which its tools cannot do for it. */
const TO_LOOK_AT = /^image\/|^application\/pdf$/;

export const FILES_REFUSED = "files_refused";

/** The contents of the newest attachments, as far as the model takes them. It is told the names of the rest. */
export async function readPromptFiles<Context>(
  turn: Turn<Context>,
  model: Model,
): Promise<Map<string, FileContent>> {
  const { history } = turn;
  const refused = hasNotice(turn, FILES_REFUSED);
  const files = new Map<string, FileContent>();
  for (const part of [...(turn.brief.project?.files ?? []), ...filesOf(history)].slice(-FILES_IN_A_PROMPT)) {
    const content = await turn.readFile(part);
    const readable = typeof content === "string" || (!refused && model.readsMediaType(part.mediaType));
    if (content !== undefined && readable) files.set(part.attachmentId, content);
  }

  const unseen = filesOf(history.slice(-1)).filter(
    (part) => TO_LOOK_AT.test(part.mediaType) && !files.has(part.attachmentId),
  );
  if (unseen.length > 0 && !refused) {
    const text =
      `${model.name} cannot look at ${unseen.map(({ filename }) => filename).join(", ")}, and is told only where to ` +
      `find it. It is shown up to ${FILES_IN_A_PROMPT} files of at most 5 MB, in the formats that it reads.`;
    giveNotice(turn, { level: "hmmm", code: "files_unseen", text });
  }
  return files;
}
