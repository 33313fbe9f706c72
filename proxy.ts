import { type NextRequest, NextResponse } from "next/server";
import { contentPolicy } from "@/lib/http/content-policy";
import { uploadOrigins } from "@/lib/storage/upload-origins";

const HEADER = "content-security-policy";

/** Gives each page a content policy with a nonce of its own. Next finds that in the request, and marks its scripts. */
export function proxy(request: NextRequest): NextResponse {
  const policy = contentPolicy({
    nonce: crypto.randomUUID(),
    uploadOrigins: uploadOrigins(process.env),
    dev: process.env.NODE_ENV === "development",
  });
  const headers = new Headers(request.headers);
  headers.set(HEADER, policy);
  return NextResponse.next({ request: { headers }, headers: { [HEADER]: policy } });
}

export const config = {
  matcher: [
    {
      // Pages only. Next would hold a route's whole upload in memory for this function.
      source:
        "/((?!api/|v1/|_next/|icons/|welcome$|llms\\.txt$|robots\\.txt$|sw\\.js$|offline-page\\.js$).*)",
      // Moving between pages, and an action, bring no new document.
      missing: [
        { type: "header", key: "next-action" },
        { type: "header", key: "next-url" },
      ],
    },
  ],
};
