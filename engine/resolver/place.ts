import type { Room } from "@/engine/surfaces/room";
import { SURFACE_NAMES, SURFACES, type Surface } from "@/engine/surfaces/surface";
import { clipLine } from "@/engine/text/clip";
import { DIRECT, directScope, JOBS, type Origin, originOf, projectScope, type ScopeKey, WEB } from "./scope";

/** Somewhere that a user can bind things to, and preview. */
export interface Place {
  scope: ScopeKey;
  group: string;
  label: string;
  /** Ends with its own scope. */
  origin: Origin;
  room?: Room;
  projectId?: string;
  conversationId?: string;
}

export const placeAddress = (scope: string) => `/console/places?${new URLSearchParams({ scope })}`;

const inGeneral = (label: string, scope: ScopeKey, ...wider: ScopeKey[]): Place => ({
  ...{ scope, label, group: "In general" },
  origin: { scopes: [...wider, scope], roomScopes: [] },
});

export const FIXED_PLACES: readonly Place[] = [
  inGeneral("Everywhere", "global"),
  inGeneral("The web and the API", WEB, "global"),
  inGeneral("Jobs", JOBS, "global"),
  inGeneral("Direct messages", DIRECT, "global"),
  ...SURFACES.map((surface) =>
    inGeneral(`Direct messages in ${SURFACE_NAMES[surface]}`, directScope(surface), "global", DIRECT),
  ),
];

export const placeOfProject = ({ id: projectId, name }: { id: string; name: string }): Place => ({
  ...{ scope: projectScope(projectId), group: "Projects", label: name },
  ...{ origin: originOf({ projectId }), projectId },
});

export function placeOfConversation(conversation: {
  id: string;
  title: string;
  projectId: string | null;
}): Place {
  const { id: conversationId, title: label, projectId } = conversation;
  const origin = originOf({ conversationId, projectId: projectId ?? undefined });
  return { scope: narrowestOf(origin), group: "Conversations", label, origin, conversationId };
}

export const narrowestOf = ({ scopes, roomScopes }: Origin) => roomScopes.at(-1) ?? scopes.at(-1) ?? "global";

const NAME_CHARS = 40;

/** Widest first. Others chose them, so none may crowd out the next, or turn it around. */
const namesOf = ({ category, channel, thread }: Room) =>
  [category, channel, thread].flatMap((named) =>
    named ? clipLine(named.name.replace(/\p{Bidi_Control}/gu, ""), NAME_CHARS) || named.id : [],
  );

/** A conversation's room, as a client is told of it. */
export interface RoomView {
  surface: Surface;
  name: string;
  scope: ScopeKey;
}

export const viewRoom = (room: Room): RoomView => ({
  surface: room.surface,
  name: namesOf({ ...room, category: undefined }).join(" › "),
  scope: narrowestOf(originOf({ room })),
});

/** Its category, its channel and its thread, as far as it has them. */
export function placesOfRoom(room: Room): Place[] {
  const { scopes, roomScopes } = originOf({ room });
  const names = namesOf(room);
  return roomScopes.map((scope, at) => ({
    scope,
    group: `Rooms in ${SURFACE_NAMES[room.surface]}`,
    label: names.slice(0, at + 1).join(" › "),
    origin: { scopes, roomScopes: roomScopes.slice(0, at + 1) },
    room,
  }));
}

/** Most Discord servers have a "Text Channels › general", and what is meant for one must not be opened in another. */
export function toldApart(places: readonly Place[]): Place[] {
  const nameOf = ({ group, label }: Place) => `${group} ${label}`;
  const uses = new Map<string, number>();
  for (const name of places.map(nameOf)) uses.set(name, (uses.get(name) ?? 0) + 1);
  return places.map((place) =>
    uses.get(nameOf(place)) === 1
      ? place
      : { ...place, label: `${place.label} (ID ${place.scope.split("/").at(-1)})` },
  );
}
