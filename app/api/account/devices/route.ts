import { z } from "zod";
import { listDevices, signOthersOut } from "@/lib/auth/devices";
import { instant } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

const device = z.object({
  id: z.string(),
  name: z.string(),
  current: z.boolean(),
  createdAt: instant,
  usedAt: instant.describe("To within ten minutes"),
});

export const GET = route(
  { summary: "List the browsers that are signed in as you", reply: z.object({ devices: z.array(device) }) },
  async (caller, { request }) => ({ devices: await listDevices(caller, request.headers) }),
);

export const DELETE = route(
  { summary: "Sign out every browser but the caller", reply: z.object({ ended: z.int() }) },
  (caller, { request }) => signOthersOut(caller, request.headers),
);
