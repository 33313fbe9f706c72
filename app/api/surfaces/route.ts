import { publicOrigin } from "@/lib/auth/origin";
import { route } from "@/lib/http/route";
import { describeSurfaces } from "@/lib/surfaces/describe-surfaces";
import { surfacesReply } from "@/lib/surfaces/schemas";

export const GET = route(
  {
    summary: "Each chat app's status, your linked accounts, and what could not be delivered",
    reply: surfacesReply,
  },
  (caller, { request }) => describeSurfaces(caller, publicOrigin(caller.runtime.config.env, request.headers)),
);
