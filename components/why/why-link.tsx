import { CircleHelp } from "lucide-react";
import Link from "next/link";
import { useMessageActions } from "@/components/chat/messages/message-actions";
import { Button } from "@/components/ui/button";
import { whyPage } from "./addresses";

const LABEL = "Why did it do that?";

export function WhyLink({ answerId }: { answerId: string }) {
  const { conversationId } = useMessageActions();
  return (
    <Button asChild variant="ghost" size="icon" className="[&_svg]:size-4">
      <Link href={whyPage({ conversationId, answerId })} prefetch={false} aria-label={LABEL} title={LABEL}>
        <CircleHelp aria-hidden />
      </Link>
    </Button>
  );
}
