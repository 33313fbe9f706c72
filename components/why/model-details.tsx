import { inWords } from "@/components/ui/facts";
import type { StepOf } from "@/engine/why/timeline";
import { formatCount } from "./format";
import { Pane, Panes, Words } from "./panes";
import { PromptBar } from "./prompt-bar";

type Round = StepOf<"model">;

export function describePrompt({ tokens, window, pruned }: NonNullable<Round["prompt"]>): string {
  const spared = pruned > 0 ? `, after ${formatCount(pruned)} of old tool output were pruned` : "";
  return `About ${formatCount(tokens)} tokens of a window of ${formatCount(window)}${spared}.`;
}

function describeUsage({ input, cacheRead, output, reasoning }: NonNullable<Round["usage"]>): string {
  const among = (tokens: number, what: string) => (tokens > 0 ? ` (${formatCount(tokens)} ${what})` : "");
  return `${formatCount(input)} in${among(cacheRead, "cached")}, ${formatCount(output)} out${among(reasoning, "reasoning")}`;
}

export function ModelDetails({ step: { prompt, usage, estimated, retries, text } }: { step: Round }) {
  return (
    <Panes>
      <Pane title="The prompt">
        <p className="mb-2 last:mb-0">{prompt ? describePrompt(prompt) : "Its size was not recorded."}</p>
        {prompt?.sizes && <PromptBar sizes={prompt.sizes} />}
      </Pane>
      {retries.length > 0 && (
        <Pane title="Attempts that failed and were made again">{retries.map(inWords).join(", ")}</Pane>
      )}
      {usage && (
        <Pane
          title={
            estimated ? "Tokens, at most: the provider gave no count" : "Tokens, as the provider counted"
          }
        >
          {describeUsage(usage)}
        </Pane>
      )}
      {text && (
        <Pane title="What it wrote">
          <Words>{text}</Words>
        </Pane>
      )}
    </Panes>
  );
}
