import { publicRoute } from "@/lib/http/route";
import { scrapeMetrics } from "@/lib/telemetry/scrape";

export const GET = publicRoute(
  { summary: "This process's metrics, for the bearer of A0P_METRICS_TOKEN", download: "text/plain" },
  (runtime, { request }) => scrapeMetrics(runtime, request.headers),
);
