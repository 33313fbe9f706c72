import { chatChunk } from "@/lib/chat/replies";
import { conversationParams } from "@/lib/chat/schemas";
import { streamRunningTurn } from "@/lib/chat/stream-turn";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    summary: "Stream the running turn from its start; 204 if there is none",
    params: conversationParams,
    events: chatChunk,
    empty: "No turn is running",
  },
  (caller, { params }) => streamRunningTurn(caller, params.id),
);
