import { Users } from "lucide-react";
import Link from "next/link";
import { placeAddress, type RoomView } from "@/engine/resolver/place";
import { SURFACE_NAMES } from "@/engine/surfaces/surface";

/** Above the message box of a conversation that is held in a group, which would otherwise look private. */
export function RoomNote({ room: { surface, name, scope } }: { room: RoomView }) {
  return (
    <div role="note" className="mb-2 flex gap-2 rounded-xl bg-warning/10 px-3 py-2 text-xs">
      <Users aria-hidden className="size-4 shrink-0 text-warning" />
      <p className="wrap-anywhere min-w-0">
        <span className="font-medium">
          Held in a {SURFACE_NAMES[surface]} group: <bdi>{name}</bdi>.
        </span>{" "}
        Answers there can repeat what you write here. Your memory and files are out, unless you{" "}
        <Link href={placeAddress(scope)} prefetch={false} className="underline underline-offset-2">
          turn them on there
        </Link>
        .
      </p>
    </div>
  );
}
