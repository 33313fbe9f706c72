import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "@/cli/root";

const readManifest = (name) => JSON.parse(readFileSync(join(ROOT, ".next", name), "utf8"));

/** Every page and route that Next serves: its file, such as `/(app)/account/page`, and its path. */
export const builtEntries = () =>
  Object.entries(readManifest("app-path-routes-manifest.json")).map(([file, path]) => ({ file, path }));

/** Every server action that Next accepts, with a page that holds it. */
export function builtActions() {
  const entries = builtEntries();
  const { node, edge } = readManifest("server/server-reference-manifest.json");
  return Object.entries({ ...node, ...edge }).map(([id, { exportedName, workers }]) => {
    const pages = entries.filter(({ file }) => `app${file}` in workers).map(({ path }) => path);
    return { id, name: exportedName, page: pages.sort((a, b) => a.length - b.length)[0] };
  });
}
