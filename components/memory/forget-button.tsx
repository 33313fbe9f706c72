import { forgetMessagesAction } from "@/app/(app)/account/memory/actions";
import { DeleteButton } from "./delete-button";

interface ForgetButtonProps {
  label: string;
  conversationId: string;
  messageIds: string[];
  onDone(): void;
}

export function ForgetButton({ conversationId: id, messageIds, ...button }: ForgetButtonProps) {
  return (
    <DeleteButton
      {...button}
      verb="Forget"
      question="Take this out of memory?"
      consequence="It stays in its conversation, but is never again found or recalled. Facts that were saved from it stay."
      remove={() => forgetMessagesAction({ id, messageIds })}
    />
  );
}
