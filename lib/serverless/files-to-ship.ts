import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

type Trace = (
  files: string[],
  options: { base: string; processCwd: string },
) => Promise<{ fileList: Set<string> }>;

/**
 * What a function opens by its path, which Next's own trace cannot see: the migrations, and the scripts that run on threads
 * and in child processes, with all that they import.
 */
export async function filesToShip(root: string): Promise<string[]> {
  const scripts = readdirSync(join(root, "lib"), { recursive: true, encoding: "utf8" })
    .filter((file) => /-(thread|process)\.js$/.test(file) && !file.includes("just-bash"))
    .map((file) => join(root, "lib", file));
  const tracer: { nodeFileTrace: Trace } = createRequire(join(root, "package.json"))(
    "next/dist/compiled/@vercel/nft",
  );
  const { fileList } = await tracer.nodeFileTrace(scripts, { base: root, processCwd: root });
  // Whole packages, since Next matches each pattern for each route.
  const patterns = [...fileList].map((file) =>
    file.replace(/^(node_modules\/(?:@[^/]+\/)?[^/]+)\/.*/, "$1/**/*"),
  );
  return ["db/migrations/*.sql", "db/migrations/meta/_journal.json", ...new Set(patterns)];
}
