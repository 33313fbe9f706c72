import { Download, Eye, EyeOff, FolderInput, Pencil, Trash2 } from "lucide-react";
import dynamic from "next/dynamic";
import { usePathname, useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { deleteConversationAction, renameConversationAction } from "@/app/(app)/(chat)/actions";
import { useAction } from "@/components/browser/use-action";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/input";
import { MenuItem } from "@/components/ui/menu-item";
import { Sheet } from "@/components/ui/sheet";
import { useConversations } from "./conversations";

const MoveSheet = dynamic(async () => (await import("@/components/projects/move-sheet")).MoveSheet, {
  loading: () => null,
});

const PrivacySheet = dynamic(async () => (await import("@/components/memory/privacy-sheet")).PrivacySheet, {
  loading: () => null,
});

const ExportSheet = dynamic(async () => (await import("@/components/history/export-sheet")).ExportSheet, {
  loading: () => null,
});

interface MenuProps {
  conversation: { id: string; title: string; projectId: string | null; private: boolean };
  onPrivacy?(isPrivate: boolean): void;
  onClose(): void;
}

/** What can be done with a conversation, followed by any further items. */
export function ConversationMenu({ children, ...props }: MenuProps & { children?: ReactNode }) {
  const [step, setStep] = useState<"rename" | "export" | "move" | "privacy" | "delete">();
  if (step === "rename") return <RenameSheet {...props} />;
  if (step === "move") return <MoveSheet {...props} />;
  if (step === "privacy") return <PrivacySheet {...props} />;
  if (step === "export") return <ExportSheet {...props} />;
  if (step === "delete") return <DeleteSheet {...props} />;
  return (
    <Sheet open onOpenChange={props.onClose} title={props.conversation.title} className="px-2">
      <MenuItem icon={Pencil} label="Rename" onClick={() => setStep("rename")} />
      <MenuItem icon={FolderInput} label="Move to a project" onClick={() => setStep("move")} />
      <MenuItem
        icon={props.conversation.private ? Eye : EyeOff}
        label={props.conversation.private ? "Stop being private" : "Make private"}
        onClick={() => setStep("privacy")}
      />
      <MenuItem icon={Download} label="Export" onClick={() => setStep("export")} />
      <MenuItem icon={Trash2} label="Delete" onClick={() => setStep("delete")} />
      {children}
    </Sheet>
  );
}

function RenameSheet({ conversation: { id, title: current }, onClose }: MenuProps) {
  const { renamed } = useConversations();
  const { pending, run } = useAction();
  const [typed, setTyped] = useState(current);
  const title = typed.trim();
  return (
    <Sheet open onOpenChange={onClose} title="Rename conversation">
      <form
        className="flex gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          void run(renameConversationAction({ id, title }), () => {
            renamed(id, title);
            onClose();
          });
        }}
      >
        <Input
          data-autofocus
          aria-label="Title"
          dir="auto"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          onFocus={(event) => event.target.select()}
        />
        <Button type="submit" pending={pending} disabled={!title}>
          Save
        </Button>
      </form>
    </Sheet>
  );
}

function DeleteSheet({ conversation: { id, title }, onClose }: MenuProps) {
  const { deleted } = useConversations();
  const { pending, run } = useAction();
  const router = useRouter();
  const showing = usePathname() === `/c/${id}`;
  const remove = () =>
    run(deleteConversationAction({ id }), () => {
      deleted(id);
      onClose();
      if (showing) router.replace("/");
    });
  return (
    <Sheet
      open
      onOpenChange={onClose}
      title={`Delete “${title}”?`}
      description="Its messages, and all that was remembered from them, are erased for good. Files in your workspace stay."
      className="grid grid-cols-2 gap-2"
    >
      <Button variant="secondary" onClick={onClose}>
        Keep
      </Button>
      <Button variant="destructive" pending={pending} onClick={remove}>
        Delete
      </Button>
    </Sheet>
  );
}
