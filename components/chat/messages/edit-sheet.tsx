import { type FormEvent, useState } from "react";
import { newId } from "@/components/browser/new-id";
import { Button } from "@/components/ui/button";
import { Sheet } from "@/components/ui/sheet";
import { Textarea } from "@/components/ui/textarea";
import type { ErrorBody } from "@/engine/errors";
import type { ChatMessage } from "@/engine/turn/chat-message";
import { AttachmentTray } from "../composer/attachment-tray";
import { isBlank, type Outgoing, toMessage } from "../composer/draft";
import { SendProblem } from "../composer/send-problem";
import { textOf } from "../session/transcript";

interface EditSheetProps {
  message: ChatMessage;
  busy: boolean;
  onSend(edited: ChatMessage): Promise<ErrorBody | undefined>;
  onClose(): void;
}

/** It stays open until the server has the edit. Sent again unchanged, an edit keeps its id and is not doubled. */
export function EditSheet({ message, busy, onSend, onClose }: EditSheetProps) {
  const [edited, setEdited] = useState<Outgoing>(() => ({
    id: newId(),
    text: textOf(message),
    files: message.parts.filter((part) => part.type === "file"),
  }));
  const [pending, setPending] = useState(false);
  const [problem, setProblem] = useState<ErrorBody>();
  const change = (fields: Partial<Outgoing>) => setEdited({ ...edited, ...fields, id: newId() });

  async function submit(event: FormEvent) {
    event.preventDefault();
    setPending(true);
    const error = await onSend(toMessage(edited));
    setPending(false);
    setProblem(error);
    if (!error) onClose();
  }

  return (
    <Sheet
      open
      onOpenChange={onClose}
      title="Edit your message"
      description={`${busy ? "This stops the agent. " : ""}The old version is kept, with all that followed it. Changes to your files are not undone.`}
    >
      <form className="flex flex-col gap-3" onSubmit={submit}>
        <AttachmentTray
          files={edited.files}
          uploads={[]}
          onRemove={(url) => change({ files: edited.files.filter((file) => file.url !== url) })}
        />
        <Textarea
          data-autofocus
          aria-label="Edited message"
          dir="auto"
          className="min-h-24"
          value={edited.text}
          onChange={(event) => change({ text: event.target.value })}
          onFocus={({ target }) => target.setSelectionRange(target.value.length, target.value.length)}
        />
        <SendProblem error={problem} />
        <Button type="submit" pending={pending} disabled={isBlank(edited)}>
          Send edit
        </Button>
      </form>
    </Sheet>
  );
}
