import { AppError } from "@/engine/errors";
import type { Sandbox } from "./sandbox";

/** For a serverless host, where a command would outlive neither its function nor its disk. */
export const NO_SANDBOX: Sandbox = {
  kind: "none",
  run() {
    const why =
      "This host cannot run commands itself. Add a machine under Account → Machines, and run them there.";
    return Promise.reject(new AppError("not_configured", why));
  },
};
