import type { DynamicToolUIPart } from "ai";
import { Ban, Check, CircleDashed, Pause, X } from "lucide-react";
import { formatTokens } from "@/components/chat/context/tokens";
import { Disclosure } from "@/components/ui/disclosure";
import { Facts, inWords } from "@/components/ui/facts";
import { Scrollable } from "@/components/ui/scrollable";
import { Spinner } from "@/components/ui/spinner";
import { ExactText } from "./exact-text";

const titleOf = (call: DynamicToolUIPart) => call.title ?? inWords(call.toolName);

interface CallProps {
  call: DynamicToolUIPart;
  live: boolean;
  /** It has begun, and goes on once the user has answered. */
  paused?: boolean;
}

function standingOf({ call: { state }, live, paused }: CallProps) {
  if (state === "output-available") return { word: "Done", icon: <Check className="text-success" /> };
  if (state === "output-error") return { word: "Failed", icon: <X className="text-destructive" /> };
  if (state === "output-denied") return { word: "Denied", icon: <Ban className="text-warning" /> };
  if (live) return { word: "Running", icon: <Spinner /> };
  const waiting = paused || state === "approval-requested";
  return waiting ? { word: "Waiting", icon: <Pause /> } : { word: "Not run", icon: <CircleDashed /> };
}

export function CallSummary(props: CallProps) {
  const { word, icon } = standingOf(props);
  return (
    <>
      <span role="img" aria-label={word} className="shrink-0 *:size-4">
        {icon}
      </span>
      <span className="truncate">
        <ExactText>{titleOf(props.call)}</ExactText>
      </span>
      {props.call.state === "output-denied" && <span aria-hidden>(denied)</span>}
    </>
  );
}

const PANE = "max-h-72 px-3.5 py-3";

export function ToolLine({ call, live }: CallProps) {
  const result = call.errorText ?? call.output;
  const saved = call.toolMetadata?.savedTokens;
  return (
    <Disclosure summary={<CallSummary call={call} live={live} />}>
      <div className="mb-2 divide-y rounded-xl border bg-card">
        <Scrollable className={PANE}>
          <Facts value={call.input} text={ExactText} />
        </Scrollable>
        {result !== undefined && (
          <Scrollable className={PANE}>
            <Facts value={{ [call.state === "output-error" ? "What went wrong" : "Result"]: result }} />
          </Scrollable>
        )}
        {typeof saved === "number" && (
          <p className="px-3.5 py-2 text-muted-foreground text-xs">
            Shortened for the model, which saved about {formatTokens(saved)}{" "}
            {saved === 1 ? "token" : "tokens"}.
          </p>
        )}
      </div>
    </Disclosure>
  );
}
