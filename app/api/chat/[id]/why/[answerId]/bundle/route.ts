import { bundleSchema } from "@/engine/why/bundle";
import { route } from "@/lib/http/route";
import { downloadBundle } from "@/lib/why/export-bundle";
import { answerParams } from "@/lib/why/schemas";

export const GET = route(
  {
    summary: "Download an answer's timeline with its signed events",
    description: "`a0p audit verify FILE` checks it with no server.",
    params: answerParams,
    reply: bundleSchema,
  },
  (caller, { params }) => downloadBundle(caller, params),
);
