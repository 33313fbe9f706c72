import { Ellipsis, EyeOff, FolderOpen, OctagonX, PanelLeft, SquarePen } from "lucide-react";
import Link from "next/link";
import { useState } from "react";
import { engageStopAction } from "@/app/(app)/actions";
import { useAction } from "@/components/browser/use-action";
import { InboxBell } from "@/components/notifications/inbox-bell";
import { useEmergencyStop } from "@/components/shell/emergency-stop";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { MenuItem } from "@/components/ui/menu-item";
import { Sheet } from "@/components/ui/sheet";
import type { ProjectSummary } from "@/engine/projects/project";
import { ConversationList } from "./conversations/conversation-list";
import { ConversationMenu } from "./conversations/conversation-menu";
import { useConversations } from "./conversations/conversations";

interface ChatHeaderProps {
  conversation?: { id: string; title: string };
  project?: ProjectSummary;
  /** Absent while there is no chat to be private. */
  privacy?: { isPrivate: boolean; onChanged(isPrivate: boolean): void };
}

export function ChatHeader({ conversation, project, privacy }: ChatHeaderProps) {
  const [sheet, setSheet] = useState<"list" | "menu">();
  const { items, refresh } = useConversations();
  const close = () => setSheet(undefined);
  const waitingElsewhere = items.some(({ id, status }) => status === "waiting" && id !== conversation?.id);

  return (
    <header className="flex h-13 shrink-0 items-center px-1.5 lg:h-14 lg:pl-5">
      <Button
        variant="ghost"
        size="icon"
        aria-label={waitingElsewhere ? "Conversations (one is waiting for you)" : "Conversations"}
        className="relative lg:hidden"
        onClick={() => {
          setSheet("list");
          void refresh();
        }}
      >
        <PanelLeft />
        {waitingElsewhere && <span className="absolute top-2 right-2 size-2 rounded-full bg-warning" />}
      </Button>
      {project && (
        <Button
          asChild
          variant="ghost"
          size="sm"
          className="max-w-[30%] gap-1.5 px-2 font-normal [&_svg]:size-4"
        >
          <Link href={`/projects/${project.id}`} prefetch={false} aria-label={`Project: ${project.name}`}>
            <FolderOpen aria-hidden />
            <span className="truncate">{project.name}</span>
          </Link>
        </Button>
      )}
      <h1 dir="auto" className="min-w-0 flex-1 truncate px-1 text-left font-medium text-[0.9375rem]">
        {conversation?.title || (privacy?.isPrivate ? "New private chat" : "New chat")}
      </h1>
      {conversation && privacy?.isPrivate && <Badge>Private</Badge>}
      {!conversation && privacy && <PrivateToggle on={privacy.isPrivate} />}
      {conversation && (
        <Button asChild variant="ghost" size="icon" className="lg:hidden">
          <Link href="/" aria-label="New chat">
            <SquarePen />
          </Link>
        </Button>
      )}
      <InboxBell />
      <Button variant="ghost" size="icon" aria-label="More" onClick={() => setSheet("menu")}>
        <Ellipsis />
      </Button>

      <Sheet
        open={sheet === "list"}
        onOpenChange={close}
        title="Conversations"
        className="min-h-[40dvh] px-2"
      >
        <ConversationList onPick={close} />
      </Sheet>
      {sheet === "menu" &&
        (conversation ? (
          <ConversationMenu
            conversation={{
              ...conversation,
              projectId: project?.id ?? null,
              private: privacy?.isPrivate ?? false,
            }}
            onPrivacy={privacy?.onChanged}
            onClose={close}
          >
            <EmergencyStopItem onDone={close} />
          </ConversationMenu>
        ) : (
          <Sheet open onOpenChange={close} title="New chat" className="px-2">
            <EmergencyStopItem onDone={close} />
          </Sheet>
        ))}
    </header>
  );
}

/** The choice is in the address, so that it survives a reload as the draft does. */
function PrivateToggle({ on }: { on: boolean }) {
  function toggle() {
    const address = new URL(location.href);
    if (on) address.searchParams.delete("private");
    else address.searchParams.set("private", "1");
    history.replaceState(null, "", address);
  }
  return (
    <Button
      variant={on ? "secondary" : "ghost"}
      size="icon"
      aria-label="Private chat"
      title="Private chat"
      aria-pressed={on}
      onClick={toggle}
    >
      <EyeOff />
    </Button>
  );
}

function EmergencyStopItem({ onDone }: { onDone(): void }) {
  const { stopped, refresh } = useEmergencyStop();
  const { pending, run } = useAction();
  return (
    <MenuItem
      icon={OctagonX}
      label="Emergency stop"
      help={stopped ? "It is on already." : "Halts every turn and command until you resume."}
      className="text-destructive hover:text-destructive"
      disabled={stopped}
      pending={pending}
      onClick={() => run(engageStopAction(), () => refresh().then(onDone))}
    />
  );
}
