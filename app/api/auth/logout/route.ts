import { signBrowserOut } from "@/lib/auth/browser-session";
import { route } from "@/lib/http/route";

export const POST = route({ summary: "End this browser's session" }, async ({ runtime }) => ({
  ended: await signBrowserOut(runtime),
}));
