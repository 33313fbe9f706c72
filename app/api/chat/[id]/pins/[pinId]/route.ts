import { removePin } from "@/lib/chat/pins";
import { pinsReply } from "@/lib/chat/replies";
import { conversationParams, messageId } from "@/lib/chat/schemas";
import { route } from "@/lib/http/route";

export const DELETE = route(
  { summary: "Unpin a rule", params: conversationParams.extend({ pinId: messageId }), reply: pinsReply },
  async (caller, { params }) => ({ pins: await removePin(caller, params.id, params.pinId) }),
);
