import { z } from "zod";
import { route } from "@/lib/http/route";
import { traitBody, traitReply } from "@/lib/traits/schemas";
import { addTrait, listTraits } from "@/lib/traits/traits";

export const GET = route(
  { summary: "List your traits, oldest first", reply: z.object({ traits: z.array(traitReply) }) },
  async (caller) => ({ traits: await listTraits(caller) }),
);

export const POST = route(
  { summary: "Add a trait of your own, which is in force at once", body: traitBody, reply: traitReply },
  (caller, { body }) => addTrait(caller, body.text),
);
