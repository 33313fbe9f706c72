import { setPrivacyAction } from "@/app/(app)/account/memory/actions";
import { useAction } from "@/components/browser/use-action";
import { useConversations } from "@/components/chat/conversations/conversations";
import { Button } from "@/components/ui/button";
import { Sheet } from "@/components/ui/sheet";

const TO_PRIVATE = {
  title: "Make this conversation private?",
  description:
    "It stays in your list. Its facts are deleted, search no longer finds it, and no other conversation recalls it.",
};
const FROM_PRIVATE = {
  title: "Remember this conversation from now on?",
  description: "What has been said so far stays out of memory.",
};

interface PrivacySheetProps {
  conversation: { id: string; private: boolean };
  onPrivacy?(isPrivate: boolean): void;
  onClose(): void;
}

export function PrivacySheet({ conversation: { id, private: was }, onPrivacy, onClose }: PrivacySheetProps) {
  const { madePrivate } = useConversations();
  const { pending, run } = useAction();
  function done() {
    madePrivate(id, !was);
    onPrivacy?.(!was);
    onClose();
  }
  return (
    <Sheet open onOpenChange={onClose} {...(was ? FROM_PRIVATE : TO_PRIVATE)}>
      <Button
        className="w-full"
        pending={pending}
        onClick={() => run(setPrivacyAction({ id, private: !was }), done)}
      >
        {was ? "Remember from now on" : "Make private"}
      </Button>
    </Sheet>
  );
}
