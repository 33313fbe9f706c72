import type { Keyboard } from "./keyboard";
import type { Screen } from "./screen";
import type { Server } from "./server";

export interface Session {
  server: Server;
  screen: Screen;
  /** Absent when nobody sits at a terminal. */
  keyboard?: Keyboard;
  conversationId: string;
  slot?: string;
}
