import { databaseOutage } from "@/db/outage";
import { AppError } from "@/engine/errors";
import { codeOf } from "@/lib/workspace/file-errors";

const RETRY_SECONDS = 5;
const DOWN = "The database is not answering. Try again in a moment.";
const FULL = "The server's disk is full. Try again once space has been freed.";

/** What to tell a person, if the cause is the database being away or a full disk, and no fault in a0p. */
export function explainOutage(error: unknown): AppError | undefined {
  const outage = ["ENOSPC", "EDQUOT"].includes(codeOf(error) ?? "") ? "full" : databaseOutage(error);
  return outage && new AppError("unavailable", outage === "full" ? FULL : DOWN, RETRY_SECONDS);
}
