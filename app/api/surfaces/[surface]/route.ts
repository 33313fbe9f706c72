import { publicOrigin } from "@/lib/auth/origin";
import { done } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { removeBot, setUpBot } from "@/lib/surfaces/bots/save-bot";
import { botRequest, surfaceParams } from "@/lib/surfaces/schemas";

export const PUT = route(
  {
    summary: "Set up a chat app's bot",
    description: "The app is asked whether it accepts the token, and nothing is saved unless it does.",
    access: "owner",
    params: surfaceParams,
    body: botRequest,
    reply: done,
  },
  (owner, { params, body, request }) =>
    setUpBot(owner, params.surface, body, publicOrigin(owner.runtime.config.env, request.headers)),
);

export const DELETE = route(
  { summary: "Remove a chat app's bot", access: "owner", params: surfaceParams, reply: done },
  (owner, { params }) => removeBot(owner, params.surface),
);
