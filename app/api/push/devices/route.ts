import { z } from "zod";
import { publicOrigin } from "@/lib/auth/origin";
import { route } from "@/lib/http/route";
import { addDevice, listDevices } from "@/lib/notifications/devices";
import { deviceReply, newDevice } from "@/lib/notifications/schemas";

export const GET = route(
  {
    summary: "List your push devices, and the key to subscribe with",
    reply: z.object({ publicKey: z.string().describe("For VAPID"), devices: z.array(deviceReply) }),
  },
  listDevices,
);

export const POST = route(
  { summary: "Add a device, from a browser's push subscription", body: newDevice, reply: deviceReply },
  (caller, { body, request }) =>
    addDevice(caller, body, publicOrigin(caller.runtime.config.env, request.headers)),
);
