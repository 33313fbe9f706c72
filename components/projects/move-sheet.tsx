import { Check, FolderMinus, FolderOpen } from "lucide-react";
import Link from "next/link";
import { moveConversationAction } from "@/app/(app)/(chat)/projects/actions";
import { useAction } from "@/components/browser/use-action";
import { useConversations } from "@/components/chat/conversations/conversations";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { MenuItem } from "@/components/ui/menu-item";
import { Sheet } from "@/components/ui/sheet";
import { toast } from "@/components/ui/toast";

interface MoveSheetProps {
  conversation: { id: string; projectId: string | null };
  onClose(): void;
}

export function MoveSheet({ conversation: { id, projectId: current }, onClose }: MoveSheetProps) {
  const { projects, moved } = useConversations();
  const { pending, run } = useAction();
  const move = (projectId: string | null, outcome: string) =>
    run(moveConversationAction({ id, projectId }), () => {
      moved(id, projectId);
      toast(outcome);
      onClose();
    });

  return (
    <Sheet
      open
      onOpenChange={onClose}
      title="Move to a project"
      description="The project's instructions and files apply from the next message on."
      className="px-2"
    >
      {projects.length === 0 && (
        <EmptyState
          title="No projects yet"
          description="Create one, and then move this conversation into it."
        >
          <Button asChild>
            <Link href="/projects" onClick={onClose}>
              Open Projects
            </Link>
          </Button>
        </EmptyState>
      )}
      {projects.map(({ id: projectId, name }) => (
        <MenuItem
          key={projectId}
          icon={projectId === current ? Check : FolderOpen}
          label={name}
          className="wrap-anywhere"
          disabled={pending || projectId === current}
          onClick={() => move(projectId, `Moved to ${name}.`)}
        />
      ))}
      {current && (
        <MenuItem
          icon={FolderMinus}
          label="No project"
          disabled={pending}
          onClick={() => move(null, "Moved out of the project.")}
        />
      )}
    </Sheet>
  );
}
