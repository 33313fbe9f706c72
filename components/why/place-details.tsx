import Link from "next/link";
import { explain } from "@/engine/resolver/explain";
import { FIXED_PLACES, narrowestOf, placeAddress } from "@/engine/resolver/place";
import type { PlaceRecord } from "@/engine/resolver/place-record";
import { isInRoom } from "@/engine/resolver/scope";
import { SURFACE_NAMES } from "@/engine/surfaces/surface";
import { Pane } from "./panes";

const whereHeld = (place: PlaceRecord) =>
  isInRoom(place)
    ? `A room, where others read along. ${place.surface ? `It was asked for in ${SURFACE_NAMES[place.surface]}.` : "This answer was not sent there."}`
    : FIXED_PLACES.findLast(({ scope }) => place.scopes.includes(scope))?.label;

export function PlaceDetails({ place }: { place: PlaceRecord }) {
  return (
    <Pane title="Where it was held, and what applied there">
      <p>{whereHeld(place)}</p>
      <ul className="wrap-anywhere mt-2 flex flex-col gap-2">
        {place.rulings.map(({ included, reason, labels, more }) => (
          <li key={reason}>
            <span className="font-medium">{included ? "Turned on" : "Left out"}:</span> {labels.join(" · ")}
            {more && ` and ${more} more`}
            <span className="block text-muted-foreground">{explain(reason)}</span>
          </li>
        ))}
      </ul>
      <Link
        href={placeAddress(narrowestOf(place))}
        prefetch={false}
        className="inline-flex min-h-11 items-center text-primary underline"
      >
        What applies there now
      </Link>
    </Pane>
  );
}
