import { conversationParams } from "@/lib/chat/schemas";
import { stopTurn } from "@/lib/chat/stop-turn";
import { route } from "@/lib/http/route";

export const POST = route(
  { summary: "Stop the running turn, and keep what it wrote", params: conversationParams },
  (caller, { params }) => stopTurn(caller, params.id),
);
