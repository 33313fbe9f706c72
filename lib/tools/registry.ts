import type { BuiltInTool } from "./context";
import { delegate } from "./meta/delegate";
import { findTools } from "./meta/find-tools";
import { readOutput } from "./meta/read-output";
import { webTools } from "./web";
import { workspaceTools } from "./workspace";

export const TOOLS: readonly BuiltInTool[] = [
  ...workspaceTools,
  ...webTools,
  delegate,
  findTools,
  readOutput,
];
