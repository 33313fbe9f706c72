import { z } from "zod";
import { readFacts, saveFact } from "@/lib/facts/facts";
import { factReply, factsPage, newFact } from "@/lib/facts/schemas";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    summary: "List your facts, newest first",
    query: factsPage,
    reply: z.object({ facts: z.array(factReply) }),
  },
  async (caller, { query }) => ({ facts: await readFacts(caller, query) }),
);

export const POST = route(
  {
    summary: "Save a fact",
    body: newFact,
    reply: z.object({ fact: factReply, superseded: z.array(factReply), isNew: z.boolean() }),
  },
  (caller, { body }) => saveFact(caller, body),
);
