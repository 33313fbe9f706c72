import { route } from "@/lib/http/route";
import { psiReply } from "@/lib/triad/schemas";
import { readPsi } from "@/lib/triad/state";

export const GET = route(
  { summary: "Read the self-model (Ψ): its mode and energies", reply: psiReply },
  (caller) => readPsi(caller),
);
