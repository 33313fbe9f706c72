import { Downloads } from "@/components/console/export/downloads";
import { Sheet } from "@/components/ui/sheet";

export function ExportSheet({ conversation, onClose }: { conversation: { id: string }; onClose(): void }) {
  const href = `/api/chat/${conversation.id}/export`;
  const files = [
    { title: "As Markdown", detail: "To read anywhere.", href: `${href}?format=markdown` },
    { title: "As JSON", detail: "With its tool calls. a0p imports it.", href },
  ];
  return (
    <Sheet open onOpenChange={onClose} title="Export conversation">
      <Downloads files={files} />
    </Sheet>
  );
}
