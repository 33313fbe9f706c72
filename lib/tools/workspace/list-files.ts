import { lstat } from "node:fs/promises";
import { z } from "zod";
import { type Folder, openFolder } from "@/lib/workspace/folder";
import { entriesOf, MAX_FOLDER_ENTRIES } from "@/lib/workspace/walk-files";
import { withEntry } from "@/lib/workspace/with-entry";
import { displayPath } from "@/lib/workspace/workspace-path";
import { defineTool } from "../context";
import { formatBytes } from "../wording";
import { folderPath, summarizePath } from "./path-argument";

const MAX_LISTED = 1_000;

export const listFiles = defineTool({
  name: "list_files",
  description: "List a workspace folder, by default the top one.",
  input: z.object({ path: folderPath.optional() }),
  effect: "read",
  core: true,
  summarize: ({ path }) => `List ${summarizePath(path)}`,

  async run({ path = "." }, { workspace }) {
    return withEntry(await workspace(), path, async ({ folder: parent, name }) => {
      if (!(await lstat(parent.at(name))).isDirectory()) return { text: await describe(parent, name) };
      const folder = await openFolder(parent.at(name));
      try {
        return { text: await list(folder) };
      } finally {
        await folder.close();
      }
    });
  },
});

async function list(folder: Folder): Promise<string> {
  const entries = await entriesOf(folder);
  const lines = await Promise.all(entries.slice(0, MAX_LISTED).map(({ name }) => describe(folder, name)));
  if (entries.length > MAX_LISTED) {
    const atLeast = entries.length === MAX_FOLDER_ENTRIES ? "at least " : "";
    lines.unshift(`[${MAX_LISTED} of ${atLeast}${entries.length} entries. run_command can find the others.]`);
  }
  return lines.join("\n") || "(empty folder)";
}

async function describe(folder: Folder, name: string): Promise<string> {
  const shown = displayPath(name);
  const stats = await lstat(folder.at(name)).catch(() => undefined);
  if (!stats) return shown;
  if (stats.isDirectory()) return `${shown}/`;
  if (stats.isFile()) return `${shown} (${formatBytes(stats.size)})`;
  return `${shown} (${stats.isSymbolicLink() ? "link" : "special file"})`;
}
