import { done } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { clearRisk } from "@/lib/subcore/subcore";

export const DELETE = route(
  { summary: "Clear a rhythm break, so that background work goes on unasked", reply: done },
  (caller) => clearRisk(caller),
);
