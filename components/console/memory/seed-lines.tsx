"use client";

import { Trash2 } from "lucide-react";
import Link from "next/link";
import { useState } from "react";
import { deleteSeedLineAction } from "@/app/(app)/console/memory/actions";
import { Day } from "@/components/account/day";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Sheet } from "@/components/ui/sheet";
import type { Line } from "@/engine/seeds/seed";
import { useSeedAction } from "./use-seed-action";

/** A seed's summary, each line with its date and where it came from. */
export function SeedLines({ index, lines }: { index: number; lines: readonly Line[] }) {
  const [deleting, setDeleting] = useState<Line>();
  const { pending, change } = useSeedAction();
  const close = () => setDeleting(undefined);
  return (
    <>
      <ul className="divide-y">
        {lines.map((line) => {
          const [source] = line.sources;
          return (
            <li key={line.id} className="-mr-2 flex items-center py-1.5">
              <div className="min-w-0 flex-1">
                <p dir="auto" className="wrap-anywhere text-sm">
                  {line.text}
                </p>
                <p className="mt-0.5 flex flex-wrap items-center gap-x-1 text-muted-foreground text-xs">
                  <Day date={new Date(line.at)} /> ·
                  {source ? (
                    <Link
                      href={`/c/${encodeURIComponent(source.conversationId)}`}
                      prefetch={false}
                      className="-my-3.5 py-3.5 underline underline-offset-2"
                    >
                      from a conversation
                    </Link>
                  ) : (
                    <span>from you</span>
                  )}
                  {line.untrusted && <Badge variant="warning">Outside content</Badge>}
                </p>
              </div>
              <Button
                variant="ghost"
                size="icon"
                aria-label={`Delete: ${line.text}`}
                onClick={() => setDeleting(line)}
              >
                <Trash2 />
              </Button>
            </li>
          );
        })}
      </ul>
      {deleting && (
        <Sheet
          open
          onOpenChange={close}
          title="Delete this line?"
          description="It goes from every snapshot too."
        >
          <p dir="auto" className="wrap-anywhere mb-4 text-muted-foreground">
            {deleting.text}
          </p>
          <Button
            variant="destructive"
            className="w-full"
            pending={pending}
            onClick={() =>
              change(deleteSeedLineAction({ index, lineId: deleting.id }), "The line is deleted.", close)
            }
          >
            Delete
          </Button>
        </Sheet>
      )}
    </>
  );
}
