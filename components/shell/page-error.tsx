"use client";

import { CloudOff } from "lucide-react";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

export function PageError() {
  return (
    <main className="grid flex-1 place-items-center">
      <EmptyState
        icon={CloudOff}
        title="This page could not be shown"
        description="Nothing is lost. Try again; if it keeps happening, the server's log has the details."
      >
        {/* A whole reload also mends the usual cause: a page left open while the server was updated. */}
        <Button onClick={() => location.reload()}>Try again</Button>
      </EmptyState>
    </main>
  );
}
