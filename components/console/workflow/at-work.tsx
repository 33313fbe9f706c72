import { Coffee } from "lucide-react";
import Link from "next/link";
import { Rows } from "@/components/account/rows";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";

const STATES = {
  running: { words: "Answering", variant: "success" },
  waiting: { words: "Needs your approval", variant: "warning" },
  queued: { words: "Next in line", variant: "default" },
} as const;

interface OpenTurn {
  id: string;
  conversationId: string;
  title: string;
  status: keyof typeof STATES;
}

export function AtWork({ turns }: { turns: OpenTurn[] }) {
  if (turns.length === 0) {
    return (
      <Card className="p-0">
        <EmptyState
          icon={Coffee}
          title="Nothing is running"
          description="An idle agent calls no model, and costs nothing."
          className="py-5"
        />
      </Card>
    );
  }
  return (
    <Rows>
      {turns.map(({ id, conversationId, title, status }) => (
        <li key={id}>
          <Link
            href={`/c/${conversationId}`}
            prefetch={false}
            className="flex min-h-13 items-center gap-3 px-4 py-2 hover:bg-muted focus-visible:-outline-offset-2"
          >
            <span dir="auto" className="min-w-0 flex-1 truncate text-[0.9375rem]">
              {title}
            </span>
            <Badge variant={STATES[status].variant}>{STATES[status].words}</Badge>
          </Link>
        </li>
      ))}
    </Rows>
  );
}
