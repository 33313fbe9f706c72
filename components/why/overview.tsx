import { Stats } from "@/components/console/charts/stats";
import { Card } from "@/components/ui/card";
import { Section } from "@/components/ui/section";
import { stepsOfKind, type Timeline } from "@/engine/why/timeline";
import { Exchange } from "./exchange";
import { counted, formatDuration, formatPrice, STATUS_WORDS } from "./format";
import { describePrompt } from "./model-details";
import { Moment } from "./moment";
import { PromptBar } from "./prompt-bar";

export function describeOutcome({ status, steps }: Timeline): string {
  const [rounds, calls] = [stepsOfKind(steps, "model"), stepsOfKind(steps, "tool")];
  return [STATUS_WORDS[status], counted(rounds.length, "round"), counted(calls.length, "tool call")].join(
    " · ",
  );
}

export function Overview({ timeline }: { timeline: Timeline }) {
  const { question, answer, startedAt, endedAt, costMicros, totalMicros, steps } = timeline;
  const estimated = steps.some((step) => "estimated" in step && step.estimated);
  const inLedger =
    endedAt && totalMicros !== costMicros && formatPrice({ costMicros: totalMicros, estimated });
  const asked = question.flatMap(({ text, files }) => [text, ...files]);
  return (
    <div className="flex flex-col gap-3">
      <Exchange question={asked.join("\n").trim()} answer={answer} />
      <Stats
        stats={[
          {
            label: "Time",
            value: endedAt ? formatDuration(Date.parse(endedAt) - Date.parse(startedAt)) : "–",
            detail: <Moment toTheSecond at={startedAt} />,
          },
          {
            label: "Cost",
            value: formatPrice({ costMicros, estimated }),
            detail: inLedger && `${inLedger} in the ledger, with later calls`,
          },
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
