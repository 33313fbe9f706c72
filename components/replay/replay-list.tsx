import { ChevronRight } from "lucide-react";
import Link from "next/link";
import { Rows } from "@/components/account/rows";
import { Badge } from "@/components/ui/badge";
import { replayPage } from "@/components/why/addresses";
import { formatPrice, STATUS_WORDS } from "@/components/why/format";
import { Moment } from "@/components/why/moment";
import type { Replay } from "@/engine/replay/comparison";
import { describeChanges } from "./describe-changes";

export function ReplayList({ replays }: { replays: Replay[] }) {
  return (
    <Rows>
      {replays.map((each) => (
        <li key={each.id}>
          <Link
            href={replayPage(each)}
            prefetch={false}
            className="flex items-center gap-3 px-4 py-3 hover:bg-muted focus-visible:-outline-offset-2 active:bg-muted"
          >
            <span className="wrap-anywhere min-w-0 flex-1 text-sm">
              <span className="line-clamp-2 font-medium">
                {[each.replay.model ?? "A replay", ...describeChanges(each)].join(" · ")}
              </span>
              <span className="text-muted-foreground text-xs">
                <Moment at={each.createdAt} /> · {formatPrice(each.replay)}
              </span>
            </span>
            {each.status !== "done" && <Badge variant="warning">{STATUS_WORDS[each.status]}</Badge>}
            <ChevronRight aria-hidden className="size-4.5 shrink-0 text-muted-foreground" />
          </Link>
        </li>
      ))}
    </Rows>
  );
}
