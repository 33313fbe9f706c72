import { z } from "zod";
import { displayPath } from "@/lib/workspace/workspace-path";
import { oneLine } from "../wording";

// Refinements, which cost the prompt no tokens.
export const folderPath = z.string().refine((path) => path.length <= 4096, "is longer than 4,096 characters");

export const filePath = folderPath.refine((path) => path !== "" && !path.endsWith("/"), "must name a file");

export function summarizePath(path = "."): string {
  const shown = displayPath(path);
  return shown === "." ? "the workspace" : oneLine(shown);
}
