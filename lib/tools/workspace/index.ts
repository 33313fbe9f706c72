import type { BuiltInTool } from "../context";
import { editFile } from "./edit-file";
import { fileOutline } from "./file-outline";
import { findSymbol } from "./find-symbol";
import { listFiles } from "./list-files";
import { readFile } from "./read-file";
import { runCommand } from "./run-command";
import { searchFiles } from "./search-files";
import { writeFile } from "./write-file";

export const workspaceTools: BuiltInTool[] = [
  runCommand,
  readFile,
  writeFile,
  editFile,
  listFiles,
  searchFiles,
  fileOutline,
  findSymbol,
];
