import { SURFACE_LIMITS } from "@/engine/surfaces/surface";
import { route } from "@/lib/http/route";
import { createLinkCode } from "@/lib/surfaces/accounts/link-code";
import { linkCodeReply } from "@/lib/surfaces/schemas";

export const POST = route(
  {
    summary: "Make a code that links a chat account to you",
    description: `Send \`/start CODE\` to a bot. It works once, for ${SURFACE_LIMITS.linkCodeMinutes} minutes, and replaces your earlier code.`,
    reply: linkCodeReply,
  },
  createLinkCode,
);
