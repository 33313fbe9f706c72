import type { BuiltInTool } from "../context";
import { readCommandTool, startCommandTool, stopCommandTool } from "./background-tools";
import { listMachinesTool, runOnMachine } from "./machine-tools";

export const commandTools: BuiltInTool[] = [
  startCommandTool,
  readCommandTool,
  stopCommandTool,
  listMachinesTool,
  runOnMachine,
];
