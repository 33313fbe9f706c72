import { findOngoing, readChoices } from "@/db/stores/surface-choices";
import type { HeardMessage } from "@/engine/surfaces/message";
import { roomKey } from "@/engine/surfaces/room";
import type { UsersVisit } from "./visit";

export type Whereabouts = Awaited<ReturnType<typeof findWhereabouts>>;

/** Which conversation a message goes on with, and what its user's commands have set there. */
export async function findWhereabouts({ station, user, heard }: UsersVisit<HeardMessage>) {
  const room = heard.direct ? undefined : await station.bot.describeRoom(heard);
  const key = room ? roomKey(room) : "";
  // A model is chosen for a whole channel, since in Slack each answer there begins a thread.
  const channelKey = room ? roomKey({ ...room, thread: undefined }) : "";
  // Slack has threads in direct chats too.
  const { chat, thread } = heard.place;
  const threadKey = room?.thread ? key : thread && [station.surface, chat, thread].join("/");
  const [ongoing, ofChannel, ofThread] = await Promise.all([
    findOngoing(user, room, key),
    readChoices(user, channelKey),
    threadKey ? readChoices(user, threadKey) : undefined,
  ]);
  return {
    room,
    key,
    channelKey,
    threadKey,
    ongoing,
    slot: ofChannel?.slot ?? null,
    readUpTo: ofThread?.readUpTo,
  };
}
