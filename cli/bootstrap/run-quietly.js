import { spawn } from "node:child_process";
import { tether } from "./tether.js";

const SHOWN_CHARACTERS = 6000;

/**
 * Runs a program whose output matters only if it fails.
 * @param {string[]} command
 * @param {{ cwd: string, env?: NodeJS.ProcessEnv, signal?: AbortSignal }} options
 * @returns {Promise<string | undefined>} the end of its output, if it failed
 */
export async function runQuietly([program = "", ...args], { signal, ...options }) {
  signal?.throwIfAborted();
  const child = spawn(program, args, { ...options, stdio: ["ignore", "pipe", "pipe"], detached: true });
  let output = "";
  /** @param {unknown} text */
  const keep = (text) => (output = `${output}${text}`.slice(-SHOWN_CHARACTERS));
  child.on("error", keep);
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", keep);
  const closed = new Promise((resolve) => child.once("close", resolve));

  const killGroup = () => child.pid && child.exitCode === null && process.kill(-child.pid, "SIGKILL");
  signal?.addEventListener("abort", killGroup);
  const exitCode = await tether(child, "KILL");
  signal?.removeEventListener("abort", killGroup);
  signal?.throwIfAborted();
  if (exitCode === 0) return undefined;
  await closed;
  return output.trim() || `It ended with ${child.signalCode ?? `exit code ${exitCode}`}.`;
}
