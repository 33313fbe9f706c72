import { type Room, roomKey } from "@/engine/surfaces/room";
import type { Surface } from "@/engine/surfaces/surface";

/** The layers that a user can bind to. Above them lies the core, which nobody can. */
export type Layer = "global" | "category" | "channel" | "thread";

/** A place in a layer: `global`, or such as `category:web` and `channel:discord/123`. */
export type ScopeKey = "global" | `${Exclude<Layer, "global">}:${string}`;

export const WEB = "category:web";
export const JOBS = "category:jobs";
export const DIRECT = "category:direct";

export const directScope = (surface: Surface): ScopeKey => `channel:direct/${surface}`;
export const projectScope = (id: string): ScopeKey => `channel:project/${id}`;
export const conversationScope = (id: string): ScopeKey => `thread:conversation/${id}`;
export const channelScope = (room: Room): ScopeKey => `channel:${roomKey({ ...room, thread: undefined })}`;

export const layerOf = (scope: ScopeKey) => scope.split(":", 1)[0] as Layer;

/** Widest first. */
export function scopesOfRoom(room: Room): ScopeKey[] {
  const { surface, category, thread } = room;
  return [
    ...(category ? [`category:${surface}/${category.id}` as const] : []),
    channelScope(room),
    ...(thread ? [`thread:${roomKey(room)}` as const] : []),
  ];
}

/** Where a turn is held. Both lists are widest first, and a room's own scopes come after all others. */
export interface Origin {
  scopes: ScopeKey[];
  /** Empty unless others read along. Only a binding to one of these opens anything private there. */
  roomScopes: ScopeKey[];
}

interface Whereabouts {
  room?: Room;
  surface?: Surface | null;
  isJob?: boolean;
  projectId?: string;
  conversationId?: string;
}

export function originOf({ room, surface, isJob, projectId, conversationId }: Whereabouts): Origin {
  const scopes: ScopeKey[] = ["global"];
  if (isJob) scopes.push(JOBS);
  else if (!room) scopes.push(...(surface ? ([DIRECT, directScope(surface)] as const) : ([WEB] as const)));
  if (projectId) scopes.push(projectScope(projectId));
  if (conversationId && !room) scopes.push(conversationScope(conversationId));
  return { scopes, roomScopes: room ? scopesOfRoom(room) : [] };
}

export const isInRoom = ({ roomScopes }: Origin) => roomScopes.length > 0;

/** Its messages usually come from a chat app. */
export const isOnSurface = (origin: Origin) => isInRoom(origin) || origin.scopes.includes(DIRECT);
