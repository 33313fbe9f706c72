import { AppError } from "@/engine/errors";
import type { Runtime } from "@/lib/runtime/runtime";
import { isSameSecret } from "@/lib/secrets/digest";

export async function scrapeMetrics({ config, observers }: Runtime, headers: Headers): Promise<Response> {
  const scrape = observers.find((observer) => observer.scrape)?.scrape;
  if (!scrape)
    throw new AppError("not_configured", "Metrics are off. Set A0P_METRICS_TOKEN to turn them on.");
  if (!isSameSecret(headers.get("authorization") ?? "", `Bearer ${config.metricsToken}`))
    throw new AppError("unauthenticated", "Send A0P_METRICS_TOKEN as `Authorization: Bearer TOKEN`.");
  return new Response(await scrape(), {
    headers: { "content-type": "text/plain; version=0.0.4; charset=utf-8" },
  });
}
