"use client";

import { Pencil } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { deleteFactAction } from "@/app/(app)/account/memory/actions";
import { Day } from "@/components/account/day";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { clipLine } from "@/engine/text/clip";
import { messagePage } from "./addresses";
import { DeleteButton } from "./delete-button";
import { FactSheet } from "./fact-sheet";
import { ForgetButton } from "./forget-button";
import { Highlighted } from "./highlighted";
import type { Shown } from "./shown";

const SPEAKERS = { user: "You", assistant: "The agent" };

export function MemoryItems({ children }: { children: ReactNode }) {
  return <ul className="divide-y overflow-hidden rounded-2xl border bg-card empty:hidden">{children}</ul>;
}

function FactControls({ id, item, onDone }: { id: string; item: Shown; onDone(): void }) {
  const [editing, setEditing] = useState(false);
  const name = clipLine(item.text, 60);
  return (
    <>
      <Button
        variant="ghost"
        size="icon"
        aria-label={`Edit: ${name}`}
        className="[&_svg]:size-4"
        onClick={() => setEditing(true)}
      >
        <Pencil />
      </Button>
      <DeleteButton
        label={`Delete: ${name}`}
        verb="Delete"
        question="Delete this fact?"
        consequence="It is erased for good. Messages that state it stay in their conversations, but are no longer found or recalled."
        remove={() => deleteFactAction({ id })}
        onDone={onDone}
      />
      {editing && <FactSheet fact={{ ...item, id }} onSaved={onDone} onClose={() => setEditing(false)} />}
    </>
  );
}

/** A fact or a message, with its date, its source, and the means to change it. By default a change refreshes the page. */
export function MemoryItem({ item, onChanged }: { item: Shown; onChanged?(): void }) {
  const router = useRouter();
  const onDone = onChanged ?? router.refresh;
  const {
    factId,
    conversationId,
    messageId,
    text,
    highlights = [],
    title,
    role,
    name,
    topic,
    superseded,
  } = item;
  return (
    <li className="pt-3 pr-1 pl-4">
      <p className="flex flex-wrap items-center gap-x-1.5 gap-y-1 pr-3 text-muted-foreground text-xs">
        <span className="wrap-anywhere font-medium text-foreground">
          {name ?? (role ? SPEAKERS[role] : "Fact")}
        </span>
        <Day date={new Date(item.createdAt)} />
        {topic && <span className="wrap-anywhere">· {topic}</span>}
        {superseded && <Badge>Superseded</Badge>}
        {item.untrusted && <Badge variant="warning">From outside</Badge>}
      </p>
      <p
        dir="auto"
        className={cn(
          "wrap-anywhere mt-1 pr-3 text-[0.9375rem]",
          !factId && "line-clamp-5",
          superseded && "text-muted-foreground",
        )}
      >
        <Highlighted text={text} spans={highlights} />
      </p>
      <div className="flex items-center justify-end">
        {conversationId && (
          <Link
            href={messagePage(conversationId, messageId)}
            prefetch={false}
            className="-outline-offset-2 flex min-h-11 min-w-0 flex-1 items-center text-primary text-sm hover:underline"
          >
            <span dir="auto" className="truncate">
              {title || "Open the conversation"}
            </span>
          </Link>
        )}
        {factId && <FactControls id={factId} item={item} onDone={onDone} />}
        {!factId && conversationId && messageId && (
          <ForgetButton
            label={`Forget: ${clipLine(text, 60)}`}
            conversationId={conversationId}
            messageIds={[messageId]}
            onDone={onDone}
          />
        )}
      </div>
    </li>
  );
}
