import type { BuiltInTool } from "./context";
import { findTools } from "./meta/find-tools";
import { readOutput } from "./meta/read-output";
import { webTools } from "./web";
import { workspaceTools } from "./workspace";

export const TOOLS: readonly BuiltInTool[] = [...workspaceTools, ...webTools, findTools, readOutput];
