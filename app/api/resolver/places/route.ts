import { route } from "@/lib/http/route";
import { listPlaces } from "@/lib/resolver/places";
import { placesReply } from "@/lib/resolver/schemas";

export const GET = route(
  { summary: "List the places that things can be bound to", reply: placesReply },
  async (caller) => ({
    places: await listPlaces(caller),
  }),
);
