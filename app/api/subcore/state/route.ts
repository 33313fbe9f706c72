import { route } from "@/lib/http/route";
import { subCoreReply } from "@/lib/subcore/schemas";
import { readSubCore } from "@/lib/subcore/subcore";

export const GET = route(
  { summary: "Read the SubCore's three projections, and the risk score", reply: subCoreReply },
  (caller) => readSubCore(caller),
);
