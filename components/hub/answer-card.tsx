import { CornerDownRight } from "lucide-react";
import { useRouter } from "next/navigation";
import { memo } from "react";
import { continueHubAction } from "@/app/(app)/(chat)/hub/actions";
import { useAction } from "@/components/browser/use-action";
import { useConversations } from "@/components/chat/conversations/conversations";
import { Prose } from "@/components/chat/markdown/prose";
import { formatCost } from "@/components/chat/messages/format-cost";
import { NoticeLine } from "@/components/chat/messages/notice-line";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CopyButton } from "@/components/ui/copy-button";
import { Spinner } from "@/components/ui/spinner";
import { formatDuration } from "@/components/why/format";
import type { HubCall, HubResult } from "@/engine/hub/views";

interface AnswerCardProps {
  runId: string;
  call: HubCall;
  name: string;
  /** Its model, and its persona if it has one. */
  about: string;
  /** Undefined unless it is under way. */
  writing: string | undefined;
  result: HubResult | undefined;
}

function Footer({ runId, name, result }: { runId: string; name: string; result: HubResult }) {
  const router = useRouter();
  const { refresh } = useConversations();
  const { pending, run } = useAction();
  const goOn = () =>
    run(continueHubAction({ id: runId, resultId: result.id }), async ({ conversationId }) => {
      await refresh();
      router.push(`/c/${conversationId}`);
    });
  return (
    <div className="flex items-center border-t pr-4 pl-1">
      {!result.error && (
        <>
          <Button
            variant="link"
            size="sm"
            className="gap-1.5 [&_svg]:size-4"
            aria-label={`Continue from ${name}`}
            pending={pending}
            onClick={goOn}
          >
            {!pending && <CornerDownRight aria-hidden />}
            Continue
          </Button>
          <CopyButton text={result.content} label={`Copy the answer of ${name}`} className="[&_svg]:size-4" />
        </>
      )}
      <p className="ml-auto flex min-h-11 items-center text-right text-muted-foreground text-xs">
        {formatDuration(result.responseTimeMs)} · {formatCost(result)}
      </p>
    </div>
  );
}

export const AnswerCard = memo(function AnswerCard({
  runId,
  call,
  name,
  about,
  writing,
  result,
}: AnswerCardProps) {
  const isLive = !result && writing !== undefined;
  const text = result ? (result.error ? result.partial : result.content) : writing;
  const wasMade = result && (!result.error || result.responseTimeMs > 0);
  return (
    <Card role="article" aria-label={name} aria-busy={isLive} className="flex min-w-0 flex-1 flex-col p-0">
      <div className="flex items-center gap-2 border-b px-4 py-2.5">
        <div className="min-w-0 flex-1">
          <h3 dir="auto" className="truncate text-left font-medium text-sm">
            {name}
          </h3>
          <p className="truncate text-muted-foreground text-xs" title={about}>
            {about}
          </p>
        </div>
        {call.role === "reaction" ? (
          <Badge>Reaction</Badge>
        ) : (
          call.initiative > 0 && <Badge>Rolled {call.initiative}</Badge>
        )}
        {isLive && <Spinner />}
      </div>
      <div className="flex-1 px-4 py-3">
        {text && <Prose text={text} streaming={isLive} />}
        {!text && !result && (
          <p className="text-muted-foreground text-sm">{isLive ? "Thinking…" : "Waiting for its turn."}</p>
        )}
        {result?.error && <p className="wrap-anywhere not-first:mt-2 text-sm text-warning">{result.error}</p>}
        {result?.notices.map((notice) => (
          <NoticeLine key={notice} notice={{ level: "hmmm", code: "hub", text: notice }} />
        ))}
      </div>
      {wasMade && <Footer runId={runId} name={name} result={result} />}
    </Card>
  );
});
