import type { DynamicToolUIPart } from "ai";
import { Ban, Check, CircleDashed, CircleStop, Pause, X } from "lucide-react";
import type { ReactNode } from "react";
import { formatTokens } from "@/components/spend/format";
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
  /** The user ended it, so it is no failure. */
  stopped?: boolean;
}

interface Standing {
  word: string;
  icon: ReactNode;
  /** The icon alone would not say it. */
  spelledOut?: boolean;
}

const NOT_RUN = { word: "Not run", icon: <CircleDashed />, spelledOut: true };

function standingOf({ call: { state, toolMetadata }, live, paused, stopped }: CallProps): Standing {
  if (state === "output-available") return { word: "Done", icon: <Check className="text-success" /> };
  if (stopped || toolMetadata?.stopped) return { word: "Stopped", icon: <CircleStop />, spelledOut: true };
  if (state === "output-error" && toolMetadata?.skipped) return NOT_RUN;
  if (state === "output-error") return { word: "Failed", icon: <X className="text-destructive" /> };
  if (state === "output-denied")
    return { word: "Denied", icon: <Ban className="text-warning" />, spelledOut: true };
  if (live) return { word: "Running", icon: <Spinner /> };
  const waiting = paused || state === "approval-requested";
  return waiting ? { word: "Waiting", icon: <Pause /> } : NOT_RUN;
}

export function CallSummary(props: CallProps) {
  const { word, icon, spelledOut } = standingOf(props);
  return (
    <>
      <span role="img" aria-label={word} className="shrink-0 *:size-4">
        {icon}
      </span>
      <span className="truncate">
        <ExactText>{titleOf(props.call)}</ExactText>
      </span>
      {spelledOut && (
        <span aria-hidden className="shrink-0">
          ({word.toLowerCase()})
        </span>
      )}
    </>
  );
}

const PANE = "max-h-72 px-3.5 py-3";

export function ToolLine({ call, live }: CallProps) {
  const result = call.errorText ?? call.output;
  const wentWrong =
    call.state === "output-error" && !call.toolMetadata?.skipped && !call.toolMetadata?.stopped;
  const saved = call.toolMetadata?.savedTokens;
  return (
    <Disclosure summary={<CallSummary call={call} live={live} />}>
      <div className="mb-2 divide-y rounded-xl border bg-card">
        <Scrollable className={PANE}>
          <Facts value={call.input} text={ExactText} />
        </Scrollable>
        {result !== undefined && (
          <Scrollable className={PANE}>
            <Facts value={{ [wentWrong ? "What went wrong" : "Result"]: result }} />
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
