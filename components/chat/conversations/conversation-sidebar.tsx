"use client";

import { SquarePen } from "lucide-react";
import Link from "next/link";
import { Button } from "@/components/ui/button";
import { ConversationList } from "./conversation-list";

export function ConversationSidebar() {
  return (
    <nav aria-label="Conversations" className="flex w-72 shrink-0 flex-col border-r bg-sidebar max-lg:hidden">
      <Button asChild variant="ghost" size="sm" className="mx-2 mt-1.5 justify-start text-foreground">
        <Link href="/">
          <SquarePen />
          New chat
        </Link>
      </Button>
      <div className="min-h-0 flex-1 overflow-y-auto px-2 pb-2">
        <ConversationList />
      </div>
    </nav>
  );
}
