import { z } from "zod";
import { listLogEntries, listLogSubsystems } from "@/db/stores/logs";
import { readStanding } from "@/db/stores/standing";
import { LOG_FILES, LOG_STREAMS, type LogEntry, type LogStream } from "@/engine/logs/log-entry";
import { redactJson } from "@/engine/text/redact-json";
import { catchUp } from "@/lib/digest/digest";
import { pageLimit } from "@/lib/http/common-schemas";
import { jsonLinesDownload } from "@/lib/http/download";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";

const LINES_AT_A_TIME = 1000;

export const logParams = z.object({
  stream: z.enum(LOG_STREAMS, { error: `must be one of ${LOG_STREAMS.join(", ")}` }),
});

const entryId = z.coerce.number().int().min(0).optional();

export const logQuery = z.object({
  q: z.string().max(200).optional().describe("Words that must all stand in an entry, in any case"),
  subsystem: z.string().max(64).optional(),
  before: entryId.describe("An entry's id, for the page after it"),
  after: entryId.describe("An entry's id, for what is newer"),
  limit: pageLimit,
});

async function daysKept(user: UserRuntime): Promise<number> {
  await catchUp(user);
  return (await readStanding(user)).settings.logDays;
}

/** Newest first. */
export async function readLog(
  user: UserRuntime,
  stream: LogStream,
  { q = "", limit = 50, ...filter }: z.infer<typeof logQuery> = {},
): Promise<LogEntry[]> {
  const words = q.split(/\s+/).filter(Boolean);
  const [days, { redact }] = await Promise.all([daysKept(user), resolveSlots(user.runtime, user)]);
  return redactJson(await listLogEntries(user, { ...filter, stream, words, days }, { limit }), redact);
}

export async function readLogSubsystems(user: UserRuntime, stream: LogStream): Promise<string[]> {
  return listLogSubsystems(user, { stream, days: await daysKept(user) });
}

async function* linesOf(user: UserRuntime, stream: LogStream, days: number) {
  const { redact } = await resolveSlots(user.runtime, user);
  for (let after: number | undefined = 0; after !== undefined; ) {
    const entries: LogEntry[] = await listLogEntries(
      user,
      { stream, days, after },
      { limit: LINES_AT_A_TIME, oldestFirst: true },
    );
    yield entries.map(({ timestamp, subsystem, event, summary, conversationId, data }) => ({
      ...{ timestamp, stream, subsystem, event },
      data: redactJson({ summary, conversationId, ...data }, redact),
    }));
    after = entries[LINES_AT_A_TIME - 1]?.id;
  }
}

/** Made when it is asked for: a copy on disk would outlive a deleted conversation. */
export async function downloadLog(user: UserRuntime, stream: LogStream): Promise<Response> {
  return jsonLinesDownload(LOG_FILES[stream], linesOf(user, stream, await daysKept(user)));
}
