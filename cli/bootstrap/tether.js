import { spawn } from "node:child_process";

/**
 * Makes sure that a child started with `detached` does not outlive this process, even after `kill -9`:
 * a small shell waits for its input to close, and then signals the child's group.
 * @param {import("node:child_process").ChildProcess} child
 * @param {"INT" | "KILL"} signal
 * @returns {Promise<number | null>} the child's exit code, once it and the shell have ended
 */
export async function tether(child, signal) {
  /** @type {Promise<number | null>} */
  const exited = new Promise((resolve) => child.once("exit", resolve).once("error", () => resolve(null)));
  if (child.pid === undefined) return exited;
  const guard = spawn("/bin/sh", ["-c", 'read -r _; kill -s "$0" -- "-$1"', signal, String(child.pid)], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  const guardEnded = new Promise((resolve) => guard.once("exit", resolve).once("error", resolve));
  const exitCode = await exited;
  guard.kill("SIGKILL");
  await guardEnded;
  return exitCode;
}
