"use client";

import { ScrollText } from "lucide-react";
import { useState } from "react";
import { listAuditAction } from "@/app/(app)/account/audit/actions";
import { useAction } from "@/components/browser/use-action";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import type { ChainLink } from "@/engine/audit/chain";
import { AuditRow } from "./audit-row";
import { EVENTS_PER_PAGE } from "./page-size";

export function AuditLog({ initial }: { initial: ChainLink[] }) {
  const [pages, setPages] = useState([initial]);
  const { pending, run } = useAction();
  const links = pages.flat();
  const oldest = links.at(-1)?.event.seq;

  if (oldest === undefined) {
    return (
      <EmptyState
        icon={ScrollText}
        title="No events"
        description="A chain starts with its account, so this one is damaged. Verify says how."
      />
    );
  }
  return (
    <div className="flex flex-col gap-3">
      <Card className="p-0">
        <ol aria-label="Events, newest first" className="divide-y">
          {links.map((link) => (
            <AuditRow key={link.event.seq} link={link} />
          ))}
        </ol>
      </Card>
      {oldest > 1 && pages.at(-1)?.length === EVENTS_PER_PAGE && (
        <Button
          variant="secondary"
          pending={pending}
          onClick={() => run(listAuditAction({ before: oldest }), (page) => setPages([...pages, page]))}
        >
          Show older
        </Button>
      )}
    </div>
  );
}
