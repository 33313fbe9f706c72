import { done } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { snapshotParams } from "@/lib/seeds/schemas";
import { rollBack } from "@/lib/seeds/snapshots";

export const POST = route(
  {
    summary: "Put the seeds back as a snapshot has them",
    description: "A snapshot is taken first, so a rollback can be undone.",
    params: snapshotParams,
    reply: done,
  },
  (caller, { params }) => rollBack(caller, params.id),
);
