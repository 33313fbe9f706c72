import { z } from "zod";
import { deleteFact } from "@/lib/facts/delete-fact";
import { editFact } from "@/lib/facts/facts";
import { factId, factReply, newFact } from "@/lib/facts/schemas";
import { done } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

const params = z.object({ id: factId });

export const PATCH = route(
  { summary: "Edit a fact", params, body: newFact, reply: factReply },
  (caller, { params, body }) => editFact(caller, params.id, body),
);

export const DELETE = route(
  { summary: "Delete a fact, and forget the messages that state it", params, reply: done },
  (caller, { params }) => deleteFact(caller, params.id),
);
