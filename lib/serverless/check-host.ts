import { AppError } from "@/engine/errors";
import type { Config } from "@/lib/runtime/config";

/** Without these a function would lose files and leave turns standing, so it does not start. */
export function checkServerlessHost({ inngest, env }: Config): void {
  const lacking = [
    !inngest &&
      "INNGEST_EVENT_KEY and INNGEST_SIGNING_KEY: are not set (turns and jobs go on through Inngest)",
    !env.BLOB_READ_WRITE_TOKEN && "BLOB_READ_WRITE_TOKEN: is not set (a function's disk keeps nothing)",
  ].filter(Boolean);
  if (lacking.length > 0) throw new AppError("invalid", lacking.join("\n"));
}
