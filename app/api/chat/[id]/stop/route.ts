import { conversationParams } from "@/lib/chat/schemas";
import { stopTurn } from "@/lib/chat/stop-turn";
import { done } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

export const POST = route(
  { summary: "Stop the running turn, and keep what it wrote", params: conversationParams, reply: done },
  (caller, { params }) => stopTurn(caller, params.id),
);
