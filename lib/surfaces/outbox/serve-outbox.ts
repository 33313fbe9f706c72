import { findLink } from "@/db/stores/surface-links";
import {
  hasLetter,
  type LetterRow,
  letterUpdate,
  listNextLetters,
  removeLetter,
} from "@/db/stores/surface-outbox";
import { isSurfaceFault } from "@/engine/surfaces/fault";
import { retryPauseMs } from "@/engine/surfaces/letter";
import type { Place } from "@/engine/surfaces/message";
import { type Lanes, serveLanes } from "../lanes";
import type { Station } from "../station";
import { giveUp } from "./given-up";
import { openSheet } from "./sheet";
import { writeLetter } from "./write-letter";

const FAULT = "a0p failed at sending this. The server's log has the details.";

async function placeOf(
  { runtime, surface, bot, self }: Station,
  { place, accountId }: LetterRow,
): Promise<Place> {
  if (place) return place;
  const link = await findLink(runtime.database.db, surface, accountId);
  return { chat: link?.direct?.bot === self.id ? link.direct.chat : await bot.directChat(accountId) };
}

async function putOff(station: Station, row: LetterRow, error: unknown): Promise<void> {
  const { database, log } = station.runtime;
  const fault = isSurfaceFault(error) ? error : undefined;
  if (fault?.kind === "unusable") return station.fail(fault);
  if (!fault && row.tries === 0) log("A chat message could not be sent", error);
  const problem = fault?.message ?? FAULT;
  const tries = row.tries + 1;
  const mayPass = !fault || fault.kind === "passing" || fault.kind === "wait";
  const pauseMs = mayPass ? retryPauseMs(tries) : undefined;
  if (pauseMs === undefined) return giveUp(station.runtime, row, problem);
  await letterUpdate(
    database.db,
    station.lease,
    row.id,
    { tries, problem },
    Math.max(pauseMs, fault?.waitMs ?? 0),
  );
}

async function send(station: Station, row: LetterRow): Promise<void> {
  try {
    const sheet = openSheet(station, row, await placeOf(station, row));
    if (await writeLetter(station, row, sheet)) await removeLetter(station.runtime.database.db, row.id);
  } catch (error) {
    // The next holder goes on from what is stored.
    if (!station.signal.aborted && (await hasLetter(station.runtime.database.db, row.id)))
      await putOff(station, row, error);
  }
}

export function serveOutbox(station: Station): Lanes {
  const { runtime, surface, signal } = station;
  return serveLanes(
    {
      what: "Sending to a chat app",
      list: () => listNextLetters(runtime.database.db, surface),
      laneOf: ({ lane }) => lane,
      work: (row) => send(station, row),
    },
    signal,
    runtime.log,
  );
}
