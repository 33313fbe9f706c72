import type { DynamicToolUIPart } from "ai";
import { ConnectLink } from "@/components/connections/connect-link";
import { CalledRunLink } from "@/components/hub/run-link";
import { Disclosure } from "@/components/ui/disclosure";
import { Facts } from "@/components/ui/facts";
import { Scrollable } from "@/components/ui/scrollable";
import { Prose } from "../markdown/prose";
import { type AgentView, hasNotices } from "./agent-views";
import { ExactText } from "./exact-text";
import { formatCost } from "./format-cost";
import { NoticeLine } from "./notice-line";
import { Reasoning } from "./reasoning";
import { SentFile } from "./sent-file";
import { ProposalLink } from "./skill-marks";
import { Sources } from "./sources";
import { CallSummary, ToolLine } from "./tool-line";

interface CallLineProps {
  call: DynamicToolUIPart;
  agents: Map<string, AgentView>;
  live: boolean;
}

/** A call as one quiet line. If it started a sub-agent, the line opens on all that the sub-agent does. */
export function CallLine({ call, agents, live }: CallLineProps) {
  const agent = agents.get(call.toolCallId);
  if (!agent) {
    return (
      <>
        <ToolLine call={call} live={live} />
        <ConnectLink call={call} />
        <ProposalLink call={call} />
        <CalledRunLink call={call} />
        <SentFile call={call} />
      </>
    );
  }
  const { figures, steps } = agent;
  const working = live && !figures.outcome;
  const stopped = figures.outcome === "stopped" || figures.outcome === "steered";
  const sources = steps.flatMap(({ step }) => (step.type === "source-url" ? step : []));
  const cost = figures.inputTokens ? formatCost(figures) : undefined;
  const standing = figures.outcome ? call.errorText : figures.model ? undefined : "Waiting to start";

  return (
    <Disclosure
      summary={
        <>
          <CallSummary call={call} live={live} paused={!live && !figures.outcome} stopped={stopped} />
          {hasNotices(agents, call.toolCallId) && <span className="font-medium text-warning">hmmm</span>}
        </>
      }
    >
      <section aria-label={call.title} className="mb-2 ml-2 border-l pl-3 text-sm">
        <Scrollable className="max-h-40 rounded-xl bg-muted px-3.5 py-3">
          <Facts value={call.input} text={ExactText} />
        </Scrollable>
        {steps.map(({ at, step }) => {
          if (step.type === "dynamic-tool")
            return <CallLine key={at} call={step} agents={agents} live={working} />;
          if (step.type === "data-notice") return <NoticeLine key={at} notice={step.data} />;
          if (step.type === "reasoning") return <Reasoning key={at} text={step.text} />;
          return (
            step.type === "text" && (
              <div key={at} className="py-1.5">
                <Prose text={step.text} streaming={working && at === steps.at(-1)?.at} />
              </div>
            )
          );
        })}
        {sources.length > 0 && <Sources sources={sources} />}
        <p className="wrap-anywhere py-1.5 text-muted-foreground text-xs">
          {[standing, figures.model, cost].filter(Boolean).join(" · ")}
        </p>
      </section>
    </Disclosure>
  );
}
