import { ExactText } from "@/components/chat/messages/exact-text";
import { cn } from "@/components/ui/cn";
import type { TextChange } from "@/engine/skills/compare";

const LOOKS = {
  same: { Tag: "div", sign: "", tint: "" },
  added: { Tag: "ins", sign: "+", tint: "bg-success/15" },
  removed: { Tag: "del", sign: "−", tint: "bg-destructive/15" },
} as const;

/** Plain and wrapped, never as Markdown: a comment or a far end of a line must not hide words that the model will read. */
export function ChangedText({ changes }: { changes: TextChange[] }) {
  const hasSigns = changes.some(({ change }) => change !== "same");
  return (
    <div className="font-mono text-[0.8125rem] leading-relaxed">
      {changes.map(({ change, text }, place) => {
        const { Tag, sign, tint } = LOOKS[change];
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: a run is known by its place
          <Tag key={place} className={cn("flex px-3.5 no-underline", tint)}>
            {hasSigns && <span className="w-4 shrink-0 select-none">{sign}</span>}
            <span className="wrap-anywhere min-w-0 whitespace-break-spaces">
              <ExactText>{text}</ExactText>
            </span>
          </Tag>
        );
      })}
    </div>
  );
}
