import type { Change } from "@/db/scope";
import { markHandled } from "@/db/stores/surface-inbox";
import { type Link, touchLink } from "@/db/stores/surface-links";
import { letterInsert, queueLetter } from "@/db/stores/surface-outbox";
import type { Address } from "@/engine/surfaces/letter";
import type { Heard, HeardMessage } from "@/engine/surfaces/message";
import type { UserRuntime } from "@/lib/runtime/caller";
import type { Station } from "../station";

/** Something from the inbox while it is being handled. An album has several keys. */
export interface Visit<What extends Heard = Heard> {
  station: Station;
  keys: string[];
  heard: What;
}

export interface UsersVisit<What extends Heard = Heard> extends Visit<What> {
  link: Link;
  user: UserRuntime;
}

const OVERTAKEN = "Overtaken";

const overtaken = () => Object.assign(new Error(), { name: OVERTAKEN });

/** It was handled, or its account unlinked, in the meantime. Nothing was stored, and the inbox says what is left to do. */
export const wasOvertaken = (error: unknown) => error instanceof Error && error.name === OVERTAKEN;

/** What makes a message count once: it fails the transaction if another process has been there first. */
export async function claim({ db }: Pick<Change, "db">, { station, keys }: Visit): Promise<void> {
  if (!(await markHandled(db, station.surface, keys))) throw overtaken();
}

export const addressOf = ({ station, heard }: Visit): Address => ({
  surface: station.surface,
  accountId: heard.from.id,
  place: heard.place,
});

/** Nobody but its sender reads the answer to it. */
export const isUnseen = ({ direct, place }: HeardMessage) => direct || place.ticket !== undefined;

export const reply = (change: Change, address: Address, text: string) =>
  queueLetter(change, address, { kind: "note", text });

/** A direct message's place, from which missed ones are fetched. */
export const directOf = ({ station, heard }: Visit) =>
  heard.type === "message" && heard.direct && heard.id
    ? { bot: station.self.id, chat: heard.place.chat, messageId: heard.id }
    : undefined;

/** Marks it handled, and its account as the one that was used last. */
export async function receive(change: Change, visit: UsersVisit): Promise<void> {
  await claim(change, visit);
  const seen = { name: visit.heard.from.name, direct: directOf(visit) };
  if (!(await touchLink(change, visit.link.id, seen))) throw overtaken();
}

/** Handles it in one commit with `work`. */
export function settle(visit: UsersVisit, work: (change: Change) => void): Promise<void> {
  return visit.user.change(async (change) => {
    await receive(change, visit);
    work(change);
  });
}

export const settleWith = (visit: UsersVisit, text: string) =>
  settle(visit, (change) => reply(change, addressOf(visit), text));

/** For what belongs to no user. */
export function dismiss(visit: Visit, text?: string): Promise<void> {
  return visit.station.runtime.database.db.transaction(async (db) => {
    await claim({ db }, visit);
    if (text) await letterInsert({ db, userId: null }, addressOf(visit), { kind: "note", text });
  });
}
