import { z } from "zod";
import { signBrowserOut } from "@/lib/auth/browser-session";
import { route } from "@/lib/http/route";

export const POST = route(
  { summary: "End this browser's session", reply: z.object({ ended: z.boolean() }) },
  async ({ runtime }) => ({
    ended: await signBrowserOut(runtime),
  }),
);
