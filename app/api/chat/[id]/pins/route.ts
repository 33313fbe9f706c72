import { addPin, listPins } from "@/lib/chat/pins";
import { pinsReply } from "@/lib/chat/replies";
import { conversationParams, pinSource } from "@/lib/chat/schemas";
import { route } from "@/lib/http/route";

export const GET = route(
  { summary: "List a conversation's pinned rules", params: conversationParams, reply: pinsReply },
  async (caller, { params }) => ({ pins: await listPins(caller, params.id) }),
);

export const POST = route(
  {
    summary: "Pin a rule, or one of your messages",
    params: conversationParams,
    body: pinSource,
    reply: pinsReply,
  },
  async (caller, { params, body }) => ({ pins: await addPin(caller, params.id, body) }),
);
