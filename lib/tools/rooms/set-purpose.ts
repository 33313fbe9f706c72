import { z } from "zod";
import { BINDING_LIMITS } from "@/engine/resolver/binding";
import { SET_ROOM_PURPOSE } from "@/engine/resolver/in-room";
import { textLine } from "@/lib/http/common-schemas";
import { setPurposeFromChat } from "@/lib/resolver/purpose";
import { defineTool } from "../context";

export const setRoomPurpose = defineTool({
  name: SET_ROOM_PURPOSE,
  description: `Save what the user says this group chat is for, in at most ${BINDING_LIMITS.purposeChars} characters. The user confirms it.`,
  input: z.object({ purpose: textLine(BINDING_LIMITS.purposeChars).min(1, "must not be empty") }),
  effect: "engine",
  capability: "room_purpose",
  forRooms: true,
  core: true,
  summarize: ({ purpose }) => `Set this room's purpose: ${purpose}`,
  needsConsent: ({ purpose }) =>
    `The agent will be told this in each of your conversations in this room: “${purpose}”. It opens nothing private.`,

  async run({ purpose }, { user, conversationId }) {
    await setPurposeFromChat(user, conversationId, purpose);
    return { text: "It is saved, and holds from the next message on." };
  },
});
