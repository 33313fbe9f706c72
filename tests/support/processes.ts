import { execFileSync } from "node:child_process";
import { commandLineOf } from "@/cli/processes";

/** A process and all that descend from it. */
export function processTree(root: number): number[] {
  const pairs = execFileSync("ps", ["-A", "-o", "pid=,ppid="], { encoding: "utf8" })
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/).map(Number));
  const tree = [root];
  for (const parent of tree) tree.push(...pairs.filter(([, ppid]) => ppid === parent).map(([pid]) => pid));
  return tree;
}

/** The command lines of those that still run. */
export const stillRunning = (pids: number[]) => pids.map(commandLineOf).filter(Boolean);
