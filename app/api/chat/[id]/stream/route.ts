import { conversationParams } from "@/lib/chat/schemas";
import { streamRunningTurn } from "@/lib/chat/stream-turn";
import { route } from "@/lib/http/route";

export const GET = route(
  { summary: "Stream the running turn from its start; 204 if there is none", params: conversationParams },
  (caller, { params }) => streamRunningTurn(caller, params.id),
);
