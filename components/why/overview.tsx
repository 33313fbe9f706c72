import { Stats } from "@/components/console/charts/stats";
import { Card } from "@/components/ui/card";
import { Section } from "@/components/ui/section";
import { clipLine } from "@/engine/text/clip";
import { stepsOfKind, type Timeline } from "@/engine/why/timeline";
import { counted, formatDuration, formatPrice, STATUS_WORDS } from "./format";
import { describePrompt } from "./model-details";
import { Moment } from "./moment";
import { PromptBar } from "./prompt-bar";

const QUOTED_CHARS = 300;

function Quote({ who, text }: { who: string; text: string }) {
  return (
    <div className="px-4 py-3">
      <dt className="text-muted-foreground text-xs">{who}</dt>
      <dd dir="auto" className="wrap-anywhere mt-0.5 line-clamp-3 text-[0.9375rem]">
        {clipLine(text, QUOTED_CHARS) || <span className="text-muted-foreground italic">No words</span>}
      </dd>
    </div>
  );
}

export function Overview({ timeline }: { timeline: Timeline }) {
  const { question, answer, status, startedAt, endedAt, costMicros, totalMicros, steps } = timeline;
  const estimated = steps.some((step) => "estimated" in step && step.estimated);
  const calls = `${counted(stepsOfKind(steps, "model").length, "round")}, ${counted(stepsOfKind(steps, "tool").length, "tool call")}`;
  const withAfterwards = endedAt && totalMicros !== costMicros;
  return (
    <div className="flex flex-col gap-3">
      <Card className="p-0">
        <dl className="divide-y">
          <Quote who="You asked" text={question.flatMap(({ text, files }) => [text, ...files]).join(" ")} />
          <Quote who="It answered" text={answer} />
        </dl>
      </Card>
      <Stats
        stats={[
          {
            label: "Time",
            value: endedAt ? formatDuration(Date.parse(endedAt) - Date.parse(startedAt)) : "–",
            detail: <Moment at={startedAt} />,
          },
          {
            label: "Cost",
            value: formatPrice({ costMicros, estimated }),
            detail:
              withAfterwards &&
              `${formatPrice({ costMicros: totalMicros, estimated })} in the ledger, with later calls`,
          },
          { label: "Outcome", value: STATUS_WORDS[status], detail: calls },
        ]}
      />
    </div>
  );
}

export function FirstPrompt({ timeline }: { timeline: Timeline }) {
  const prompt = stepsOfKind(timeline.steps, "model")[0]?.prompt;
  if (!prompt) return null;
  const older = prompt.sizes ? "" : " This answer is from before a prompt's parts were recorded.";
  return (
    <Section title="What the model read first" description={describePrompt(prompt) + older}>
      {prompt.sizes && (
        <Card>
          <PromptBar sizes={prompt.sizes} />
        </Card>
      )}
    </Section>
  );
}
