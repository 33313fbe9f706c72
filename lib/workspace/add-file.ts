import { link, unlink } from "node:fs/promises";
import path from "node:path";
import type { Readable } from "node:stream";
import { codeOf } from "./file-errors";
import { inFolder } from "./with-entry";
import { withDraft } from "./write-atomically";

/** Adds `name` to a folder, or `name-2` and so on if that is taken. Returns the path that it got. */
export function addFile(
  workspace: string,
  folderPath: string,
  name: string,
  content: Readable,
): Promise<string> {
  const { name: stem, ext } = path.posix.parse(name);
  return inFolder(workspace, folderPath, (folder) =>
    withDraft(folder, content, undefined, async (draft) => {
      for (let number = 1; ; number++) {
        const candidate = number === 1 ? name : `${stem}-${number}${ext}`;
        try {
          // Unlike a rename, this fails if anything has the name, even a link that leads nowhere.
          await link(draft, folder.at(candidate));
          return `${folderPath}/${candidate}`;
        } catch (error) {
          if (codeOf(error) !== "EEXIST") throw error;
        }
      }
    }),
  );
}

/** Takes back what `addFile` added. */
export function removeFile(workspace: string, filePath: string): Promise<void> {
  const { dir, base } = path.posix.parse(filePath);
  return inFolder(workspace, dir, (folder) => unlink(folder.at(base)));
}
