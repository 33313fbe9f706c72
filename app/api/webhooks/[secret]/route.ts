import { z } from "zod";
import { publicRoute } from "@/lib/http/route";
import { KEY_HEADERS, receiveDelivery } from "@/lib/schedules/webhooks";

const MEANING = "A delivery whose key was seen in the last seven days is acknowledged and dropped";

export const POST = publicRoute(
  {
    summary: "Call a webhook",
    description:
      "The body is any text, such as JSON. The secret in the address is all the identity that it needs.",
    params: z.object({ secret: z.string() }),
    headers: { request: Object.fromEntries(KEY_HEADERS.map((name) => [name, MEANING])) },
    reply: z.object({ duplicate: z.boolean() }),
  },
  (runtime, { params, request }) => receiveDelivery(runtime, params.secret, request),
);
