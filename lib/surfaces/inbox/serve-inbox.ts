import { type InboxRow, listAlbum, listNextHeard } from "@/db/stores/surface-inbox";
import { findLink } from "@/db/stores/surface-links";
import { pause } from "@/engine/clock";
import { SUSPENDED } from "@/engine/model/standing";
import { readCommand } from "@/engine/surfaces/command";
import { isSurfaceFault } from "@/engine/surfaces/fault";
import { literal } from "@/engine/surfaces/format/literal";
import type { HeardMessage } from "@/engine/surfaces/message";
import { runtimeFor } from "@/lib/runtime/caller";
import { systemClock } from "@/lib/runtime/system-clock";
import { linkAccount } from "../accounts/link-account";
import { createDoorman, type Doorman } from "../accounts/strangers";
import { type Lanes, serveLanes } from "../lanes";
import type { Station } from "../station";
import { answerPress } from "./answer-press";
import { runCommand } from "./commands";
import { takeMessage } from "./take-message";
import { dismiss, isUnseen, type Visit, wasOvertaken } from "./visit";

/** An album's items come one by one, and it is taken for whole after this much silence. */
const ALBUM_MS = 1000;
const MOST_FAILURES = 5;
const FAULT = "The server's log has the details.";

async function gatherAlbum(station: Station, first: HeardMessage, album: string): Promise<Visit> {
  const { runtime, surface, signal } = station;
  for (;;) {
    const rows = await listAlbum(runtime.database.db, surface, first.from.id, album);
    const quietMs = rows.at(-1)?.ageMs ?? ALBUM_MS;
    if (quietMs < ALBUM_MS) {
      await pause(systemClock, ALBUM_MS - quietMs, signal);
      signal.throwIfAborted();
      continue;
    }
    const items = rows.flatMap(({ heard }) => (heard.type === "message" ? heard : []));
    const text = items.flatMap((item) => item.text || []).join("\n\n");
    return {
      station,
      keys: rows.map(({ key }) => key),
      heard: { ...first, text, files: items.flatMap(({ files }) => files) },
    };
  }
}

async function handle(visit: Visit, doorman: Doorman): Promise<void> {
  const { station, heard } = visit;
  const { runtime, surface } = station;
  const link = await findLink(runtime.database.db, surface, heard.from.id);
  const known = link && { link, user: runtimeFor(runtime, link.userId) };
  if (heard.type === "press") return answerPress({ ...visit, heard }, known?.user);
  // A room is not told why.
  if (link?.suspended) return dismiss(visit, isUnseen(heard) ? literal(SUSPENDED) : undefined);

  const command = heard.files.length === 0 ? readCommand(heard.text) : undefined;
  if (command?.name === "start" && command.words)
    return linkAccount({ ...visit, heard }, link, command.words, doorman);
  if (!known) return doorman.turnAway({ ...visit, heard });
  const own = { ...visit, heard, ...known };
  return command ? runCommand(own, command) : takeMessage(own);
}

export function serveInbox(station: Station): Lanes {
  const { runtime, surface, signal } = station;
  const doorman = createDoorman();

  async function work({ key, heard }: InboxRow, failures: number): Promise<void> {
    const visit =
      heard.type === "message" && heard.album
        ? await gatherAlbum(station, heard, heard.album)
        : { station, keys: [key], heard };
    try {
      if (visit.keys.length > 0) await handle(visit, doorman);
    } catch (error) {
      if (wasOvertaken(error)) return;
      const fault = isSurfaceFault(error) ? error : undefined;
      if (fault?.kind === "unusable") return station.fail(fault);
      if (signal.aborted || failures + 1 < MOST_FAILURES) throw error;
      // One message that cannot be handled must not hold up all that follow it.
      await dismiss(
        visit,
        literal(`a0p could not take that message. Send it again. ${fault?.message ?? FAULT}`),
      );
    }
    runtime.surfaces.wake(surface);
  }

  return serveLanes(
    {
      what: "Handling a chat message",
      list: () => listNextHeard(runtime.database.db, surface),
      laneOf: ({ accountId }) => accountId,
      work,
    },
    signal,
    runtime.log,
  );
}
