import { z } from "zod";
import { publicOrigin } from "@/lib/auth/origin";
import { idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { newAddress } from "@/lib/schedules/webhooks";

export const POST = route(
  {
    summary: "Give a webhook a new secret address, which is shown only now",
    params: idParams,
    reply: z.object({ address: z.string() }),
  },
  (caller, { params, request }) =>
    newAddress(caller, params.id, publicOrigin(caller.runtime.config.env, request.headers)),
);
