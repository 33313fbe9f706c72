import path from "node:path";
import { AppError } from "@/engine/errors";

const MOUNT_POINT = /^\/+workspace(?=\/|$)/;

/** The names along a path. `/workspace/x`, as commands see it, means `x`; no other absolute path means anything. */
export function namesOf(workspacePath: string): string[] | undefined {
  if (workspacePath.includes("\0")) throw new AppError("invalid", "A path cannot contain a NUL character.");
  if (workspacePath.startsWith("/") && !MOUNT_POINT.test(workspacePath)) return undefined;
  return workspacePath
    .replace(MOUNT_POINT, "")
    .split(path.sep === "/" ? "/" : /[\\/]/)
    .filter((name) => name !== "" && name !== ".");
}

/** A path as it is shown: relative, and on one line whatever its names hold. */
export function displayPath(workspacePath: string): string {
  const relative = workspacePath.replace(/^\/+workspace(\/+|$)|^(\.\/+)+/, "") || ".";
  return /\p{Cc}/u.test(relative) ? JSON.stringify(relative) : relative;
}
