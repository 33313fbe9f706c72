import { type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { ROOT } from "@/cli/root";
import { systemEnvironment } from "@/cli/system-environment";

export const A0P = [process.execPath, join(ROOT, "cli", "bin.js")];

export type Launch = ReturnType<typeof launch>;

const running = new Set<() => void>();
process.once("exit", () => {
  for (const kill of running) kill();
});

/** Runs a command in a process group of its own, with none of the developer's settings or keys. */
export function launch(
  [program, ...args]: string[],
  env: Record<string, string | undefined> = {},
  as: Pick<SpawnOptions, "cwd" | "uid" | "gid"> = {},
) {
  const child = spawn(program, args, {
    cwd: ROOT,
    ...as,
    env: { ...systemEnvironment(process.env), NODE_OPTIONS: undefined, A0P_ENV_FILE: "/dev/null", ...env },
    stdio: ["ignore", "pipe", "pipe"],
    detached: true,
  });
  const pid = child.pid as number;
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      output += text;
      child.emit("output");
    });
  }
  const kill = () => void child.kill("SIGKILL");
  running.add(kill);
  /** The exit code, once the output has ended too. */
  const exited = once(child, "close").then(([code]) => {
    running.delete(kill);
    return code as number | null;
  });

  return {
    pid,
    exited,
    output: () => output,
    /** Signals the process, if it still runs, and returns its exit code. */
    signal(name: NodeJS.Signals) {
      child.kill(name);
      return exited;
    },
    /** Resolves with the address once a0p serves, and rejects with the output if it ends first. */
    ready: () =>
      new Promise<string>((resolve, reject) => {
        const check = () => {
          const url = /a0p is running at (\S+).*Ctrl-C stops it/s.exec(output)?.[1];
          if (!url) return;
          child.off("output", check);
          resolve(url);
        };
        child.on("output", check);
        check();
        exited.then((code) => reject(new Error(`a0p exited with ${code} before it was ready:\n${output}`)));
      }),
  };
}
