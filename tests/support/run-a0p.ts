import { execFile } from "node:child_process";
import { systemEnvironment } from "@/cli/system-environment";
import { A0P } from "./launcher";

/** Runs the installed command to its end. */
export function a0p(args, settings) {
  const env = { ...systemEnvironment(process.env), A0P_ENV_FILE: "/dev/null", ...settings };
  return new Promise((resolve) =>
    execFile(A0P[0], [A0P[1], ...args], { env }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );
}
