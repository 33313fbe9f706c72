import type { Change } from "@/db/scope";
import type { Room } from "@/engine/surfaces/room";
import type { Surface } from "@/engine/surfaces/surface";
import type { QuotePart } from "@/engine/turn/entry";
import type { TurnRef } from "@/lib/turns/follow-turn";

/** How a message reached a0p. The server knows it, and no request can claim it. */
export interface Arrival {
  /** The user wrote it, on the web or in a chat app, so their next message from a chat app may go on there. */
  bridged?: boolean;
  surface?: Surface;
  room?: Room;
  quote?: QuotePart;
  /** Runs last in the commit that stores the message. */
  accepted?(change: Change, turn: TurnRef): void;
}
