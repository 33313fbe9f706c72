import { z } from "zod";
import { HOUR_MS } from "@/engine/calendar";
import { unless } from "@/engine/errors";
import { isOwn } from "@/engine/mail/message";
import { requireConnection } from "@/lib/connections/grants";
import type { Asker } from "../google/ask-google";
import { followPages } from "../google/follow-pages";
import { askGmail, ME } from "./ask-gmail";
import { listIds } from "./list-mail";

/** A search reaches this far back before the last look, since our clock is not Gmail's. */
const OVERLAP_MS = HOUR_MS;
const MOST_IDS = 2000;

const mailCursor = z.object({
  /** The account and the query. */
  of: z.string(),
  historyId: z.string(),
  lookedAt: z.number(),
  /** Matches that the next search may find again, and that are no news. */
  known: z.array(z.string()),
  /** They had arrived and did not match. Gmail's search lags, so they get one more look. */
  unmatched: z.array(z.string()),
});

const historyPage = z.object({
  historyId: z.string(),
  nextPageToken: z.string().optional(),
  history: z
    .array(
      z.object({
        messagesAdded: z
          .array(
            z.object({ message: z.object({ id: z.string(), labelIds: z.array(z.string()).default([]) }) }),
          )
          .default([]),
      }),
    )
    .default([]),
});

/** Undefined where Gmail no longer has the history from there, or it is too long to read. */
async function arrivedSince(asker: Asker, startHistoryId: string) {
  let historyId = startHistoryId;
  const added = await followPages({ limit: MOST_IDS }, async (pageToken) => {
    const page = await askGmail(asker, historyPage, ({ history }) =>
      history.list({ ...ME, startHistoryId, historyTypes: ["messageAdded"], maxResults: 500, pageToken }),
    );
    historyId = page.historyId;
    return { ...page, items: page.history.flatMap(({ messagesAdded }) => messagesAdded) };
  }).catch(unless("not_found"));
  if (!added || added.nextPageToken) return undefined;
  const ids = added.items.flatMap(({ message }) => (isOwn({ labels: message.labelIds }) ? [] : message.id));
  return { historyId, ids };
}

async function matchesSince(asker: Asker, query: string, instant: number): Promise<string[]> {
  // Our own terms go first, where no open quote or bracket of the query's can swallow them.
  const q = `after:${Math.floor((instant - OVERLAP_MS) / 1000)} -label:sent -label:draft ${query}`;
  return (await listIds(asker, { q, maxResults: MOST_IDS })).items;
}

/** The ids of mail that has arrived since `stored` and matches, newest first, and the cursor for the next look. */
export async function findNewMail(
  asker: Asker,
  query: string,
  stored: unknown,
): Promise<{ ids: string[]; cursor: z.infer<typeof mailCursor> }> {
  const { account } = await requireConnection(asker.user, "mail.read");
  const now = { of: `${account} ${query}`, lookedAt: asker.user.runtime.clock.now() };
  const before = mailCursor.refine(({ of }) => of === now.of).safeParse(stored).data;
  const known = new Set(before?.known);
  const arrived = before && (await arrivedSince(asker, before.historyId));

  if (!before || !arrived) {
    // Before the search, so that what arrives between the two is in the next history.
    const { historyId } = await askGmail(asker, z.object({ historyId: z.string() }), (users) =>
      users.getProfile(ME),
    );
    const matches = await matchesSince(asker, query, (before ?? now).lookedAt);
    const ids = before ? matches.filter((id) => !known.has(id)) : [];
    return { ids, cursor: { ...now, historyId, known: matches, unmatched: [] } };
  }

  const { historyId } = arrived;
  const candidates = new Set([...arrived.ids, ...before.unmatched]);
  if (candidates.size === 0) return { ids: [], cursor: { ...before, ...now, historyId } };
  const matches = await matchesSince(asker, query, before.lookedAt);
  const cursor = {
    ...now,
    historyId,
    known: matches.filter((id) => known.has(id) || candidates.has(id)),
    unmatched: arrived.ids.filter((id) => !matches.includes(id)),
  };
  return { ids: cursor.known.filter((id) => !known.has(id)), cursor };
}
