import { connect } from "@/cli/chat/connect";
import { safeLine } from "@/cli/chat/safe-text";
import { type Server, Unreachable } from "@/cli/chat/server";
import { AppError, isAppError } from "@/engine/errors";
import { describeCounts } from "@/engine/import/describe-import";
import type { ImportView } from "@/engine/import/import-view";
import { isUnknownFormat } from "@/lib/import/reading/refusals";
import { type FoundFile, findFiles } from "./find-files";
import { followImport, sendFile } from "./send-file";

const [FAILED, CANCELLED] = [1, 130];
const { stdout, stderr } = process;

/** One line that the next replaces. A pipe gets none. */
function showProgress(text: string): void {
  if (stderr.isTTY) stderr.write(`\r\x1b[2K${safeLine(text).slice(0, (stderr.columns || 80) - 1)}`);
}

function print(to: NodeJS.WriteStream, path: string, text: string): void {
  showProgress("");
  to.write(`${safeLine(`${path}: ${text}`)}\n`);
}

async function importOne(server: Server, { path, inFolder }: FoundFile, stop: AbortSignal) {
  let view: ImportView;
  try {
    showProgress(`Sending ${path}`);
    const id = await sendFile(server, path, stop);
    view = await followImport(server, id, (running) => {
      if (stop.aborted) server.request(`/api/import/${id}/cancel`, { json: {} }).catch(() => {});
      const standing = running.waiting ? "Waiting" : `${Math.floor(running.progress * 100)}%`;
      showProgress(`${standing} ${describeCounts(running)}: ${path}`);
    });
  } catch (error) {
    if (stop.aborted) return "failed";
    if (!isAppError(error) || error instanceof Unreachable) throw error;
    if (inFolder && isUnknownFormat(error)) return "passed over";
    print(stderr, path, error.message);
    return "failed";
  }
  print(stdout, path, describeCounts(view));
  for (const { what, reason } of view.problems) print(stderr, path, `${what}: ${reason}`);
  if (view.error) print(stderr, path, view.error);
  return view.status === "done" && view.failed === 0 ? "done" : "failed";
}

/** Gives the exit code. The first Ctrl-C cancels the import that is under way, and a second ends at once. */
export async function runImport(paths: string[], options: { url?: string; token?: string }): Promise<number> {
  const files = await findFiles(paths);
  const server = await connect(options);
  const stop = new AbortController();
  process.once("SIGINT", () => stop.abort());

  const outcomes = new Set<string>();
  for (const file of files) {
    const outcome = await importOne(server, file, stop.signal);
    if (stop.signal.aborted) return CANCELLED;
    if (outcome === "passed over") print(stderr, file.path, "passed over, as it holds no conversations");
    else outcomes.add(outcome);
  }
  if (outcomes.size === 0) throw new AppError("invalid", "No conversations were found there.");
  return outcomes.has("failed") ? FAILED : 0;
}
