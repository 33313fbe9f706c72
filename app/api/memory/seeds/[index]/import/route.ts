import { done } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { importSeedText } from "@/lib/seeds/edit-seeds";
import { seedParams, seedText } from "@/lib/seeds/schemas";

export const POST = route(
  {
    summary: "Set a seed's summary and its original from a text",
    params: seedParams,
    body: seedText,
    reply: done,
  },
  (caller, { params, body }) => importSeedText(caller, params.index, body.text),
);
