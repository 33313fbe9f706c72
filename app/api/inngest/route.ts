import { z } from "zod";
import { publicRoute } from "@/lib/http/route";
import { serveInngest } from "@/lib/jobs/serve-inngest";

const served = (summary: string) =>
  publicRoute({ summary, reply: z.unknown().describe("What Inngest's SDK sends") }, (runtime, { request }) =>
    serveInngest(runtime, request),
  );

export const GET = served("Inngest: inspect this app, with Inngest's signature");
export const PUT = served("Inngest: have this app register its jobs");
export const POST = served("Inngest: run a step of a job, with Inngest's signature");
