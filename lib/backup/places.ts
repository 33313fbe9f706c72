import { CHECKPOINTS, KEYED, placeOfKey, WORKSPACES } from "@/lib/storage/layout";

/** The home folders of the MCP servers that run on this machine. */
export const MCP_HOMES = "mcp";

/** What a backup takes from a data folder, besides the database and the key. */
export const TOP_FOLDERS = [WORKSPACES, KEYED, MCP_HOMES];

export const isCheckpoint = (path: string) => path.startsWith(`${placeOfKey(CHECKPOINTS)}/`);

/** Of no use on another machine: work in progress, and what Undo knows of this disk. */
export const isPassing = (path: string) =>
  /^files\/(?:(?:drafts|scratch)(?:\/|$)|undo\/[^/]+\/(?!copies(?:\/|$))|(?!bin\/).*\.partial$)/s.test(path);
