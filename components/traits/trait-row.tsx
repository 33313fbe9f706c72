import Link from "next/link";
import { useRouter } from "next/navigation";
import {
  approveTraitAction,
  deleteTraitAction,
  withdrawTraitAction,
} from "@/app/(app)/account/traits/actions";
import { Day } from "@/components/account/day";
import { RemoveButton } from "@/components/account/remove-button";
import { useAction } from "@/components/browser/use-action";
import { ExactText } from "@/components/chat/messages/exact-text";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import type { TraitView } from "@/engine/traits/trait";

export function TraitRow({ trait, onEdit }: { trait: TraitView; onEdit(): void }) {
  const { id, text, status, by, evidence, conversationId, untrusted, createdAt } = trait;
  const router = useRouter();
  const approving = useAction();
  const withdrawing = useAction();
  const refusal = status === "pending" ? "Turn down" : "Withdraw";
  return (
    <li className="wrap-anywhere flex flex-col gap-2.5 px-4 py-3">
      <p dir="auto" className="font-medium text-[0.9375rem]">
        <ExactText>{text}</ExactText>
      </p>
      {evidence && (
        <blockquote dir="auto" className="border-l-2 pl-3 text-sm">
          <span className="text-muted-foreground">You said: </span>“{evidence.quote}”
        </blockquote>
      )}
      <p className="text-muted-foreground text-sm">
        {by === "agent" ? "Proposed by the agent" : "Written by you"}
        {conversationId && (
          <>
            {" in "}
            <Link
              href={`/c/${encodeURIComponent(conversationId)}`}
              prefetch={false}
              className="text-primary underline"
            >
              this conversation
            </Link>
          </>
        )}
        {" · "}
        <Day date={new Date(createdAt)} />
      </p>
      {untrusted && status !== "approved" && (
        <Alert>That conversation had read outside content. Check that this is your own wish.</Alert>
      )}
      <div className="flex flex-wrap gap-2">
        {status !== "approved" && (
          <Button
            variant={status === "pending" ? "default" : "outline"}
            size="sm"
            aria-label={`Approve: ${text}`}
            pending={approving.pending}
            onClick={() => approving.run(approveTraitAction({ id }), router.refresh)}
          >
            Approve
          </Button>
        )}
        {status !== "withdrawn" && (
          <Button
            variant="outline"
            size="sm"
            aria-label={`${refusal}: ${text}`}
            pending={withdrawing.pending}
            onClick={() => withdrawing.run(withdrawTraitAction({ id }), router.refresh)}
          >
            {refusal}
          </Button>
        )}
        <Button variant="outline" size="sm" aria-label={`Edit: ${text}`} onClick={onEdit}>
          Edit
        </Button>
        {status !== "pending" && (
          <RemoveButton
            verb="Delete"
            name={`“${text}”`}
            consequence="It is erased with its evidence, so the agent may propose it again."
            remove={() => deleteTraitAction({ id })}
          />
        )}
      </div>
    </li>
  );
}
