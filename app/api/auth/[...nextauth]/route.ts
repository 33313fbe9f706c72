import { serveNextAuth } from "@/lib/auth/serve-next-auth";
import { publicRoute } from "@/lib/http/route";

export const GET = publicRoute(
  { summary: "next-auth: providers, CSRF token, session, and the way back from a provider" },
  (runtime, { request }) => serveNextAuth(runtime, request),
);

export const POST = publicRoute({ summary: "next-auth: sign in and out" }, (runtime, { request }) =>
  serveNextAuth(runtime, request),
);
