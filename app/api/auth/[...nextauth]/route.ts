import { z } from "zod";
import { serveNextAuth } from "@/lib/auth/serve-next-auth";
import { publicRoute } from "@/lib/http/route";

export const GET = publicRoute(
  {
    summary: "next-auth: providers, CSRF token, session, and the way back from a provider",
    reply: z.unknown().describe("What next-auth sends: JSON, or a redirect"),
  },
  (runtime, { request }) => serveNextAuth(runtime, request),
);

export const POST = publicRoute(
  {
    summary: "next-auth: sign in and out",
    reply: z.unknown().describe("What next-auth sends: JSON, or a redirect"),
  },
  (runtime, { request }) => serveNextAuth(runtime, request),
);
