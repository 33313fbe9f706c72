import type { Scope } from "@/db/scope";
import { listBindableConversations, listRooms, readBindings } from "@/db/stores/bindings";
import { findOwnConversation } from "@/db/stores/conversations";
import { listProjectSummaries } from "@/db/stores/projects";
import { notFound } from "@/engine/errors";
import {
  FIXED_PLACES,
  type Place,
  placeOfConversation,
  placeOfProject,
  placesOfRoom,
  toldApart,
} from "@/engine/resolver/place";
import { conversationScope, layerOf } from "@/engine/resolver/scope";

const RECENT = { conversations: 10, threads: 30 };

async function readPlaces(scope: Scope) {
  const [projects, spokenIn, conversations, bindings] = await Promise.all([
    listProjectSummaries(scope),
    listRooms(scope),
    listBindableConversations(scope, RECENT.conversations),
    readBindings(scope),
  ]);
  const rooms = new Map<string, Place>();
  for (const place of [...spokenIn, ...bindings.flatMap(({ room }) => room ?? [])].flatMap(placesOfRoom))
    if (!rooms.has(place.scope)) rooms.set(place.scope, place);
  const threads = [...rooms.values()].filter((place) => layerOf(place.scope) === "thread");
  /** Sorts by name, and each place after the one that it lies in. */
  const pathOf = ({ origin }: Place) =>
    origin.roomScopes.map((each) => `${rooms.get(each)?.label} ${each}`).join(" ");
  const places = [
    ...FIXED_PLACES,
    ...toldApart([...rooms.values()]).sort((a, b) => pathOf(a).localeCompare(pathOf(b), "en")),
    ...projects.map(placeOfProject),
    ...conversations.map(placeOfConversation),
  ];
  return { places, bindings, older: new Set(threads.slice(RECENT.threads).map((place) => place.scope)) };
}

/** Of threads and conversations, the latest and those that have bindings. */
export async function listPlaces(scope: Scope) {
  const { places, bindings, older } = await readPlaces(scope);
  return places.flatMap((place) => {
    const bound = bindings.filter((binding) => binding.scope === place.scope).length;
    if (bound === 0 && older.has(place.scope)) return [];
    return { scope: place.scope, group: place.group, label: place.label, bindings: bound };
  });
}

/** With the places that it lies in, widest first. A conversation in a room is no place of its own. */
export async function requirePlace(scope: Scope, key: string): Promise<Place & { wider: Place[] }> {
  const prefix = conversationScope("");
  const [{ places }, conversation] = await Promise.all([
    readPlaces(scope),
    key.startsWith(prefix) ? findOwnConversation(scope, key.slice(prefix.length)) : undefined,
  ]);
  const named = (wanted: string) => places.find((each) => each.scope === wanted);
  const place = conversation && !conversation.room ? placeOfConversation(conversation) : named(key);
  if (!place) throw notFound("place");
  const { scopes, roomScopes } = place.origin;
  return { ...place, wider: [...scopes, ...roomScopes].slice(0, -1).flatMap((each) => named(each) ?? []) };
}
