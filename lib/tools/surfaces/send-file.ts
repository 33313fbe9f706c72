import { z } from "zod";
import { AppError } from "@/engine/errors";
import { nameOf } from "@/engine/files/path-words";
import { LIMITS } from "@/engine/limits";
import { SURFACE_NAMES } from "@/engine/surfaces/surface";
import { SEND_FILE } from "@/engine/surfaces/tool-name";
import { formatBytes } from "@/engine/text/format-bytes";
import { allCallsOf } from "@/engine/turn/entry";
import { keepSeenPicture } from "@/lib/attachments/seen-pictures";
import { mediaTypeOf, SNIFFED_BYTES } from "@/lib/attachments/upload-media-type";
import { safeFilename } from "@/lib/attachments/upload-name";
import { CHAT_APPS } from "@/lib/surfaces/apps";
import { readWhole, withFile } from "@/lib/workspace/folder";
import { withEntry } from "@/lib/workspace/with-entry";
import { displayPath } from "@/lib/workspace/workspace-path";
import { defineTool } from "../context";
import { filePath, summarizePath } from "../workspace/path-argument";

const MOST_FILES = 10;

export const sendFile = defineTool({
  name: SEND_FILE,
  description:
    "Send a workspace file or picture with your answer. The user is in a chat app, and cannot open a path.",
  input: z.object({ path: filePath }),
  effect: "read",
  capability: "filesystem",
  core: true,
  forSurfaces: true,
  summarize: ({ path }) => `Send ${summarizePath(path)}`,

  async run({ path }, { workspace, user, surface, answerSoFar }) {
    if (!surface) throw new AppError("invalid", "The user is not in a chat app now. Tell them the path.");
    if (allCallsOf(answerSoFar()).filter(({ sends }) => sends).length >= MOST_FILES)
      throw new AppError("invalid", `An answer carries at most ${MOST_FILES} files. Send them as one zip.`);
    const shown = displayPath(path);
    const most = Math.min(CHAT_APPS[surface].fileBytes.up, LIMITS.uploadFileBytes);
    const bytes = await withEntry(await workspace(), path, ({ folder, name }) =>
      withFile(folder, name, (file) => readWhole(file, most)),
    );
    if (!bytes)
      throw new AppError(
        "too_large",
        `${shown} is over the ${formatBytes(most)} that ${SURFACE_NAMES[surface]} takes.`,
      );
    if (bytes.length === 0) throw new AppError("invalid", `${shown} is empty.`);
    const filename = safeFilename(nameOf(shown));
    const mediaType = await mediaTypeOf(bytes.subarray(0, SNIFFED_BYTES), filename);
    // As it is now, since the turn may go on to change it.
    const kept = await keepSeenPicture(user, shown, { bytes, mediaType });
    return { text: `${shown} will be sent with your answer.`, sends: { ...kept, filename } };
  },
});
