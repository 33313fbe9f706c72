import { route } from "@/lib/http/route";
import { triadReply } from "@/lib/triad/schemas";
import { readTriad } from "@/lib/triad/state";

export const GET = route({ summary: "Read all three tensors: PTCA, Ψ and Ω", reply: triadReply }, (caller) =>
  readTriad(caller),
);
