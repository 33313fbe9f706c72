import type { DynamicToolUIPart } from "ai";
import { Ban, Check, CircleDashed, X } from "lucide-react";
import { Disclosure } from "@/components/ui/disclosure";
import { Facts, inWords } from "@/components/ui/facts";
import { Scrollable } from "@/components/ui/scrollable";
import { Spinner } from "@/components/ui/spinner";
import { ExactText } from "./exact-text";

const titleOf = (call: DynamicToolUIPart) => call.title ?? inWords(call.toolName);

function standingOf({ state }: DynamicToolUIPart, live: boolean) {
  if (state === "output-available") return { word: "Done", icon: <Check className="text-success" /> };
  if (state === "output-error") return { word: "Failed", icon: <X className="text-destructive" /> };
  if (state === "output-denied") return { word: "Denied", icon: <Ban className="text-warning" /> };
  return live ? { word: "Running", icon: <Spinner /> } : { word: "Not run", icon: <CircleDashed /> };
}

const PANE = "max-h-72 px-3.5 py-3";

export function ToolLine({ call, live }: { call: DynamicToolUIPart; live: boolean }) {
  const { word, icon } = standingOf(call, live);
  const result = call.errorText ?? call.output;
  return (
    <Disclosure
      summary={
        <>
          <span role="img" aria-label={word} className="shrink-0 *:size-4">
            {icon}
          </span>
          <span className="truncate">
            <ExactText>{titleOf(call)}</ExactText>
          </span>
          {call.state === "output-denied" && <span aria-hidden>(denied)</span>}
        </>
      }
    >
      <div className="mb-2 divide-y rounded-xl border bg-card">
        <Scrollable className={PANE}>
          <Facts value={call.input} text={ExactText} />
        </Scrollable>
        {result !== undefined && (
          <Scrollable className={PANE}>
            <Facts value={{ [call.state === "output-error" ? "What went wrong" : "Result"]: result }} />
          </Scrollable>
        )}
      </div>
    </Disclosure>
  );
}
