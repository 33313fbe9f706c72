import type { Surface } from "./surface";

/** The id is the app's own. Others chose the name, so it is outside content. */
interface Named {
  id: string;
  name: string;
}

/** A place in a chat app where other people read along. */
export interface Room {
  surface: Surface;
  /** A Discord category, or its server for a channel in none; a Slack workspace. Telegram has none. */
  category?: Named;
  /** A channel, or a Telegram group. */
  channel: Named;
  /** A thread, or a Telegram topic. */
  thread?: Named;
}

export const roomKey = ({ surface, channel, thread }: Room) =>
  [surface, channel.id, ...(thread ? [thread.id] : [])].join("/");
