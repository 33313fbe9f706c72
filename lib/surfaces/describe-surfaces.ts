import { countWaitingLetters } from "@/db/stores/surface-outbox";
import type { SurfacesView } from "@/engine/surfaces/views";
import type { Caller } from "@/lib/runtime/caller";
import { listLinks } from "./accounts/links";
import { describeBots } from "./bots/describe-bots";
import { listGivenUp } from "./outbox/given-up";

/** All that the set-up page shows. `origin` is where a0p is reached. */
export async function describeSurfaces(caller: Caller, origin: string): Promise<SurfacesView> {
  const [bots, links, waiting, failed] = await Promise.all([
    describeBots(caller, origin),
    listLinks(caller),
    countWaitingLetters(caller),
    listGivenUp(caller),
  ]);
  return { bots, links, waiting, failed };
}
