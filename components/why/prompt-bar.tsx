import { PROMPT_PARTS, type PromptPart, type PromptSizes } from "@/engine/context/prompt-sizes";
import { formatCount } from "./format";

/** A part keeps its hue on every page, and neighbours lie far apart. */
const HUES: Record<PromptPart, number> = {
  fixed: 250,
  persona: 10,
  traits: 185,
  instructions: 75,
  place: 170,
  project: 330,
  client: 200,
  pins: 25,
  mode: 130,
  tools: 300,
  files: 100,
  summary: 220,
  goals: 50,
  earlier: 205,
  output: 40,
  seeds: 140,
  recalled: 315,
  skills: 85,
  message: 160,
  stages: 275,
  note: 355,
  steps: 110,
};

const fill = (part: PromptPart) => ({
  background: `light-dark(oklch(0.6 0.13 ${HUES[part]}), oklch(0.76 0.11 ${HUES[part]}))`,
});

const percent = (share: number) => (share < 0.01 ? "<1%" : `${Math.round(share * 100)}%`);

/** A prompt's parts as one stacked bar, with their estimated tokens beneath. */
export function PromptBar({ sizes }: { sizes: PromptSizes }) {
  const parts = (Object.keys(PROMPT_PARTS) as PromptPart[]).flatMap((part) => {
    const tokens = sizes[part];
    return tokens ? { part, tokens } : [];
  });
  const total = parts.reduce((sum, { tokens }) => sum + tokens, 0);
  return (
    <div>
      <div aria-hidden className="flex h-4 gap-0.5 overflow-hidden rounded-md">
        {parts.map(({ part, tokens }) => (
          <div key={part} className="min-w-1" style={{ ...fill(part), flex: `${tokens} 1 0` }} />
        ))}
      </div>
      <dl className="mt-3 grid gap-x-8 gap-y-1.5 text-sm sm:grid-cols-2">
        {parts.map(({ part, tokens }) => (
          <div key={part} className="flex items-center gap-2">
            <dt className="flex min-w-0 flex-1 items-center gap-2">
              <span aria-hidden className="size-2.5 shrink-0 rounded-xs" style={fill(part)} />
              {PROMPT_PARTS[part]}
            </dt>
            <dd className="tabular-nums">{formatCount(tokens)}</dd>
            <dd className="w-9 text-right text-muted-foreground tabular-nums">{percent(tokens / total)}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
