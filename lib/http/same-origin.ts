import { AppError } from "@/engine/errors";

/** A browser sends its cookie along with another site's form, so a change must come from a0p's own pages. */
export function requireSameOrigin({ method, headers }: Request): void {
  if (method === "GET" || method === "HEAD" || !headers.has("cookie")) return;
  if (/^Bearer /i.test(headers.get("authorization") ?? "")) return;
  const site = headers.get("sec-fetch-site");
  const origin = headers.get("origin");
  // Browsers send Sec-Fetch-Site only to HTTPS and localhost; on a LAN address the origin has to tell.
  const foreign = site
    ? site !== "same-origin"
    : origin !== null && URL.parse(origin)?.host !== (headers.get("x-forwarded-host") ?? headers.get("host"));
  if (foreign) throw new AppError("forbidden", "This request came from another site.");
}
