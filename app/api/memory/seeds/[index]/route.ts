import { done } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { clearSeed, editSeed } from "@/lib/seeds/edit-seeds";
import { seedParams, seedPatch } from "@/lib/seeds/schemas";

export const PATCH = route(
  {
    summary: "Change a seed's label, summary, weight, pin or switch",
    params: seedParams,
    body: seedPatch,
    example: { pinned: true },
    reply: done,
  },
  (caller, { params, body }) => editSeed(caller, params.index, body),
);

export const DELETE = route(
  { summary: "Clear a seed, in every snapshot too", params: seedParams, reply: done },
  (caller, { params }) => clearSeed(caller, params.index),
);
