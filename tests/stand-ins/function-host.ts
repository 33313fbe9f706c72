import { join } from "node:path";
import { until } from "../support/chat";
import { launch } from "../support/launcher";

const READ_ONLY = "bwrap --die-with-parent --ro-bind / / --dev /dev --tmpfs /var/tmp".split(" ");

/** A serverless host at its harshest: a new process for each request, whose disk is read-only but for an empty temporary folder. */
export function functionHost(env: Record<string, string>) {
  const invocations = [];
  return {
    invocations,
    async fetch(path: string, init: RequestInit = {}) {
      const command = [...READ_ONLY, process.execPath, join(import.meta.dirname, "function-process.js")];
      const invocation = launch(command, { ...env, VERCEL: "1", NODE_ENV: "production", TMPDIR: "/var/tmp" });
      invocations.push(invocation);
      const [, port] = await until(() => /^port (\d+)/m.exec(invocation.output()), 60_000).catch(() => {
        throw new Error(invocation.output());
      });
      const headers = new Headers(init.headers);
      headers.set("connection", "close");
      return fetch(`http://127.0.0.1:${port}${path}`, { ...init, headers });
    },
    /** Resolves once no process is left. */
    asleep: () => Promise.all(invocations.map(({ exited }) => exited)),
  };
}
