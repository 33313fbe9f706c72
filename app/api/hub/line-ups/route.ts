import { z } from "zod";
import { savedLineUp } from "@/engine/hub/views";
import { route } from "@/lib/http/route";
import { listLineUps, saveLineUp } from "@/lib/hub/line-ups";
import { newLineUp } from "@/lib/hub/schemas";

export const GET = route(
  { summary: "List your saved line-ups", reply: z.object({ lineUps: z.array(savedLineUp) }) },
  async (caller) => ({ lineUps: await listLineUps(caller) }),
);

export const POST = route(
  {
    summary: "Save a line-up for the hub",
    body: newLineUp,
    example: { name: "Second opinion", lineUp: { pattern: "fan_out", slots: ["a", "b"] } },
    reply: savedLineUp,
  },
  (caller, { body }) => saveLineUp(caller, body),
);
