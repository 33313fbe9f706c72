import { notFound } from "next/navigation";
import { showNotFound } from "@/app/(app)/(chat)/page-data";
import { AutoRefresh } from "@/components/console/auto-refresh";
import { AnswerPair } from "@/components/replay/answer-pair";
import { describeChanges } from "@/components/replay/describe-changes";
import { MetricTable, OperatorDistance, UseTable } from "@/components/replay/figures";
import { StopReplay } from "@/components/replay/stop-replay";
import { Alert } from "@/components/ui/alert";
import { Page } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { whyPage } from "@/components/why/addresses";
import { counted } from "@/components/why/format";
import type { Replay } from "@/engine/replay/comparison";
import { messageId } from "@/lib/chat/schemas";
import { pageCaller } from "@/lib/http/page-caller";
import { readReplay } from "@/lib/replay/replays";
import type { AnswerRef } from "@/lib/why/schemas";
import { answerOfPage } from "../../../answer-of-page";

export const metadata = { title: "Replay" };

const ENDINGS: Partial<Record<Replay["status"], string>> = {
  stopped: "This replay was stopped before its end.",
  continue: "This replay reached a limit, so its answer may be unfinished.",
  interrupted: "The server stopped during this replay. This is as far as it got.",
};

export default async function ReplayPage({ params }: { params: Promise<AnswerRef & { replayId: string }> }) {
  const caller = await pageCaller();
  const { replayId, ...place } = await params;
  const ref = answerOfPage(place);
  const result = await readReplay(caller, messageId.safeParse(replayId).data ?? notFound()).catch(
    showNotFound,
  );
  if (result.conversationId !== ref.id || result.answerId !== ref.answerId) notFound();
  const { id, status, original, replay, operators } = result;
  const live = status === "running";
  const missing = replay.calls.filter(({ notInRecord }) => notInRecord).length;

  return (
    <Page
      title={metadata.title}
      description={describeChanges(result).join(" · ") || "With your settings unchanged."}
      back={{ href: whyPage(result), label: "Why did it do that?" }}
    >
      {live && <AutoRefresh seconds={1} />}
      {live && <StopReplay id={id} />}
      {ENDINGS[status] && <Alert>{ENDINGS[status]}</Alert>}
      {missing > 0 && (
        <Alert>
          The replay made {counted(missing, "call")} that the original did not. Nothing is run in a replay, so
          the model went on without a result, and a real turn could have ended differently.
        </Alert>
      )}
      <Section title="The answers">
        <AnswerPair original={original} replay={replay} live={live} />
      </Section>
      {!live && (
        <>
          <Section
            title="What they took"
            description="The original's cost and tokens include its sub-agents'."
          >
            <UseTable comparison={result} />
          </Section>
          <Section
            title="The conversation with each (EDCM)"
            description="Lower is better. “n/a” had nothing to measure."
          >
            <MetricTable comparison={result} />
          </Section>
          <Section
            title="How alike they are (operator distance)"
            description="By small words such as “not”, “if” and “should”. It compares manner, not facts."
          >
            <OperatorDistance operators={operators} />
          </Section>
        </>
      )}
    </Page>
  );
}
