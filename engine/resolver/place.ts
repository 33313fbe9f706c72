import type { Room } from "@/engine/surfaces/room";
import { SURFACE_NAMES, SURFACES } from "@/engine/surfaces/surface";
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

/** Its category, its channel and its thread, as far as it has them. */
export function placesOfRoom(room: Room): Place[] {
  const { scopes, roomScopes } = originOf({ room });
  const names = [room.category, room.channel, room.thread].flatMap((named) =>
    named ? named.name || named.id : [],
  );
  return roomScopes.map((scope, at) => ({
    scope,
    group: `Rooms in ${SURFACE_NAMES[room.surface]}`,
    label: names.slice(0, at + 1).join(" › "),
    origin: { scopes, roomScopes: roomScopes.slice(0, at + 1) },
    room,
  }));
}
