import { showNotFound } from "@/app/(app)/(chat)/page-data";
import { AutoRefresh } from "@/components/console/auto-refresh";
import { ReplayForm } from "@/components/replay/replay-form";
import { ReplayList } from "@/components/replay/replay-list";
import { Page } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { bundleRoute } from "@/components/why/addresses";
import { BundleCard } from "@/components/why/bundle-card";
import { describeOutcome, FirstPrompt, Overview } from "@/components/why/overview";
import { StepList } from "@/components/why/step-list";
import { slotChoices } from "@/engine/model/slot-choices";
import { replaySettings } from "@/engine/replay/settings";
import { stepsOfKind } from "@/engine/why/timeline";
import { listHooks } from "@/lib/hooks/hooks";
import { pageCaller } from "@/lib/http/page-caller";
import { listSlots } from "@/lib/providers/slots";
import { listReplays } from "@/lib/replay/replays";
import { seedsOfAnswer } from "@/lib/seeds/seeds-of-answer";
import { listSettings } from "@/lib/settings/settings";
import { readTimeline } from "@/lib/why/read-turn";
import type { AnswerRef } from "@/lib/why/schemas";
import { answerOfPage } from "../answer-of-page";

export const metadata = { title: "Why did it do that?" };

export default async function WhyPage({ params }: { params: Promise<AnswerRef> }) {
  const caller = await pageCaller();
  const ref = answerOfPage(await params);
  const [timeline, replays, slots, settings, hooks] = await Promise.all([
    readTimeline(caller, ref),
    listReplays(caller, ref),
    listSlots(caller),
    listSettings(caller),
    listHooks(caller),
  ]).catch(showNotFound);
  const { status, conversationId, answerId, steps } = timeline;
  const isOpen = status === "running" || status === "waiting";
  const parts = stepsOfKind(steps, "guidance").map(({ guidance }) => ({
    ...guidance,
    type: "guidance" as const,
  }));
  const { told } = await seedsOfAnswer(caller, conversationId, { id: answerId, parts });
  const usedSlot = stepsOfKind(steps, "model").findLast(({ depth }) => depth === 0)?.slot;

  return (
    <Page
      title={metadata.title}
      description={describeOutcome(timeline)}
      back={{ href: `/c/${conversationId}`, label: "Conversation" }}
    >
      {(isOpen || replays.some((each) => each.status === "running")) && <AutoRefresh seconds={2} />}
      <Overview timeline={timeline} />
      <FirstPrompt timeline={timeline} />
      <Section title="Step by step" description="Tap a step to see what went in and what came out.">
        <StepList
          timeline={timeline}
          seeds={told}
          hookNames={Object.fromEntries(hooks.map(({ id, name }) => [id, name]))}
        />
      </Section>
      {!isOpen && usedSlot && (
        <Section
          title="Replay it"
          description="See what another model or setting makes of it. Tools are answered from this record: nothing is run, and the conversation stays as it is."
        >
          <ReplayForm
            {...{ conversationId, answerId, usedSlot }}
            slots={slotChoices(slots.filter(({ ready }) => ready))}
            settings={replaySettings(settings)}
          />
          {replays.length > 0 && <ReplayList replays={replays} />}
        </Section>
      )}
      {status !== "running" && (
        <Section
          title="Prove it"
          description="A signed file of this page, which anybody can check with no server."
        >
          <BundleCard href={bundleRoute(timeline)} fingerprint={caller.runtime.keys.fingerprint} />
        </Section>
      )}
    </Page>
  );
}
