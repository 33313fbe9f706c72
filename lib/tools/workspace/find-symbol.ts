import { z } from "zod";
import { type Definition, findDefinitions } from "@/lib/outline/find-definitions";
import { LANGUAGE_NAMES } from "@/lib/outline/languages";
import { OUTLINE_TIMEOUT_MS } from "@/lib/outline/open-outliner";
import type { Incomplete } from "@/lib/workspace/search-each-file";
import { displayPath } from "@/lib/workspace/workspace-path";
import { defineTool } from "../context";
import { oneLine } from "../wording";
import { rangeOf } from "./file-outline";
import { folderPath, summarizePath } from "./path-argument";

const CAVEATS: Record<Incomplete, string> = {
  matches: "[There may be more definitions than these. Narrow the path.]",
  time: "[The search ran out of time. Narrow the path.]",
  unreadable: "[Some files or folders could not be read, or were over 2 MB.]",
};
const NONE = `No definition in the ${LANGUAGE_NAMES} files. Names are exact; search_files finds uses and local names.`;

function describe(definition: Definition, withBody: boolean): string {
  const { path, within, signature, body } = definition;
  const place = `${displayPath(path)}:${rangeOf(definition)}${within.length > 0 ? ` (in ${within.join(".")})` : ""}`;
  return withBody ? `${place}\n${body.join("\n")}\n` : `${place}: ${signature}`;
}

export const findSymbol = defineTool({
  name: "find_symbol",
  description:
    "Find the definition of a symbol (a function, class, method, type or constant) in the workspace's code, by " +
    "its exact name or as Class.method. Gives files and line ranges, and with `body` the code.",
  input: z.object({
    name: z
      .string()
      .refine((name) => name.trim() !== "" && name.length <= 200, "must be 1 to 200 characters"),
    path: folderPath.optional(),
    body: z.boolean().optional(),
  }),
  effect: "read",
  summarize: ({ name, path }) => `Find ${oneLine(name, 40)} in ${summarizePath(path)}`,

  async run({ name, path = ".", body = false }, { workspace, signal, commandTimeoutMs }) {
    const scope = { path, signal, timeoutMs: Math.min(OUTLINE_TIMEOUT_MS, commandTimeoutMs) };
    const { found, incomplete } = await findDefinitions(await workspace(), name.trim(), scope);
    const rows = found.length > 0 ? found.map((each) => describe(each, body)) : [NONE];
    const text = [...(incomplete ? [CAVEATS[incomplete]] : []), ...rows].join("\n").trimEnd();
    return { text, failed: incomplete === "time" };
  },
});
