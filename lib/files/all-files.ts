import type { FileToZip } from "@/lib/archive/write-zip";
import type { UserRuntime } from "@/lib/runtime/caller";
import { statsAt } from "@/lib/workspace/folder";
import { binOf, workspaceOf } from "./paths";
import { entriesToZip } from "./zip-files";

async function* filesIn(folder: string): AsyncGenerator<FileToZip> {
  const stats = await statsAt(folder);
  if (stats) yield* entriesToZip(folder, { path: "", stats });
}

export async function* workspaceFiles(user: UserRuntime): AsyncGenerator<FileToZip> {
  yield* filesIn(await workspaceOf(user));
}

/** As the bin keeps them: a folder for each, with the `thing` and the `path` that it had. */
export const binnedFiles = (user: UserRuntime) => filesIn(binOf(user));
