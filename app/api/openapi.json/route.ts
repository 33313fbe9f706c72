import { z } from "zod";
import { ROUTE_FILES } from "@/app/route-files";
import { publicOrigin } from "@/lib/auth/origin";
import { type Route, route } from "@/lib/http/route";
import { describeApi } from "@/lib/openapi/describe-api";

let described: Awaited<ReturnType<typeof describeApi>> | undefined;

export const GET: Route = route(
  {
    summary: "Describe every route, as OpenAPI 3.1",
    reply: z.object({ openapi: z.string(), paths: z.record(z.string(), z.unknown()) }),
  },
  async ({ runtime }, { request }) => {
    described ??= await describeApi(ROUTE_FILES);
    return { ...described, servers: [{ url: publicOrigin(runtime.config.env, request.headers) }] };
  },
);
