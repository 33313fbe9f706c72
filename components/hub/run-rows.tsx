import Link from "next/link";
import { Day } from "@/components/account/day";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { PATTERNS } from "@/engine/hub/patterns";
import type { HubRunSummary } from "@/engine/hub/views";
import { runPage } from "./addresses";
import { STATUS_WORDS } from "./wording";

export function RunRows({ runs }: { runs: HubRunSummary[] }) {
  return (
    <Card className="divide-y overflow-hidden p-0">
      {runs.map(({ id, title, pattern, status, createdAt }) => (
        <Link
          key={id}
          href={runPage(id)}
          prefetch={false}
          className="-outline-offset-2 flex items-center gap-3 px-4 py-2.5 hover:bg-muted"
        >
          <span className="min-w-0 flex-1">
            <span dir="auto" className="block truncate text-left text-[0.9375rem]">
              {title}
            </span>
            <span className="text-muted-foreground text-xs">
              {PATTERNS[pattern].name} · <Day date={new Date(createdAt)} />
            </span>
          </span>
          {status !== "done" && <Badge>{STATUS_WORDS[status]}</Badge>}
        </Link>
      ))}
    </Card>
  );
}
