import type { Redactor } from "@/engine/text/redact";
import { redactJson } from "@/engine/text/redact-json";
import type { FileToZip } from "@/lib/archive/write-zip";
import type { UserRuntime } from "@/lib/runtime/caller";
import { listHubRuns, readHubRun } from "./runs";

/** A file for each run, read one at a time. */
export async function* hubRunFiles(user: UserRuntime, redact: Redactor): AsyncGenerator<FileToZip> {
  for (
    let page = await listHubRuns(user, {});
    page.length > 0;
    page = await listHubRuns(user, { before: page.at(-1)?.id })
  ) {
    for (const { id } of page) {
      const { calls: _, ...run } = await readHubRun(user, id);
      yield { path: `${id}.json`, content: `${JSON.stringify(redactJson(run, redact), null, 2)}\n` };
    }
  }
}
