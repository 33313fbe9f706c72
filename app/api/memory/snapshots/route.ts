import { done } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { snapshotsReply } from "@/lib/seeds/replies";
import { listSnapshots, snapshotNow } from "@/lib/seeds/snapshots";

export const GET = route(
  { summary: "List the seeds' snapshots, newest first", reply: snapshotsReply },
  async (caller) => ({
    snapshots: await listSnapshots(caller),
  }),
);

export const POST = route({ summary: "Take a snapshot of the seeds", reply: done }, (caller) =>
  snapshotNow(caller),
);
