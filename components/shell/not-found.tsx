import { SearchX } from "lucide-react";
import Link from "next/link";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

export function NotFound({ what }: { what: string }) {
  return (
    <main className="grid flex-1 place-items-center">
      <EmptyState
        icon={SearchX}
        title={`No such ${what}`}
        description="It may have been deleted, or the address may be mistyped."
      >
        <Button asChild>
          <Link href="/">Start a new chat</Link>
        </Button>
      </EmptyState>
    </main>
  );
}
