import type { SourceUrlUIPart } from "ai";
import { Lightbulb, Link2 } from "lucide-react";
import { memo } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import type { ChatMessage } from "@/engine/turn/chat-message";
import { Prose } from "../markdown/prose";
import { AnswerFooter } from "./answer-footer";
import { ApprovalCard } from "./approval-card";
import { NoticeLine } from "./notice-line";
import { ToolLine } from "./tool-line";

interface AnswerProps {
  answer: ChatMessage;
  /** Its turn is running now. */
  live: boolean;
  onDecided(): void;
}

export const Answer = memo(function Answer({ answer, live, onDecided }: AnswerProps) {
  const approvals = answer.parts.flatMap((part) => (part.type === "data-approval" ? [part.data] : []));
  const sources = answer.parts.filter((part) => part.type === "source-url");

  function draw(part: ChatMessage["parts"][number], key: string) {
    switch (part.type) {
      case "text":
        return (
          <div key={key} className="py-1.5">
            <Prose text={part.text} streaming={live && part === answer.parts.at(-1)} />
          </div>
        );
      case "reasoning":
        return part.text.trim() && <Reasoning key={key} text={part.text} />;
      case "data-notice":
        return <NoticeLine key={key} notice={part.data} />;
      case "dynamic-tool": {
        const asking = part.state === "approval-requested" && !answer.metadata?.outcome;
        const request = asking && approvals.find(({ id }) => id === part.approval.id);
        if (request)
          return <ApprovalCard key={request.id} call={part} request={request} onDecided={onDecided} />;
        return <ToolLine key={key} call={part} live={live} />;
      }
      default:
        return null;
    }
  }

  // Keyed by place within its type, since a stream and a stored answer differ in the parts that draw nothing.
  const counts = new Map<string, number>();
  function keyFor({ type }: { type: string }) {
    counts.set(type, (counts.get(type) ?? 0) + 1);
    return `${type}-${counts.get(type)}`;
  }

  return (
    <article aria-label="Answer" aria-busy={live}>
      {answer.parts.map((part) => draw(part, keyFor(part)))}
      {sources.length > 0 && <Sources sources={sources} />}
      <AnswerFooter answer={answer} />
    </article>
  );
});

function Reasoning({ text }: { text: string }) {
  return (
    <Disclosure
      summary={
        <>
          <Lightbulb aria-hidden className="size-4" />
          Reasoning
        </>
      }
    >
      <div className="mb-2 ml-2 border-l pl-4 text-muted-foreground text-sm">
        <Prose text={text} streaming={false} />
      </div>
    </Disclosure>
  );
}

function Sources({ sources }: { sources: SourceUrlUIPart[] }) {
  return (
    <Disclosure
      summary={
        <>
          <Link2 aria-hidden className="size-4" />
          {sources.length === 1 ? "1 source" : `${sources.length} sources`}
        </>
      }
    >
      <ol className="mb-2 list-decimal pl-6 text-sm marker:text-muted-foreground">
        {sources.map(({ sourceId, url, title }) => (
          <li key={sourceId}>
            <a
              href={/^https?:\/\//i.test(url) ? url : undefined}
              target="_blank"
              rel="noopener noreferrer"
              className="wrap-anywhere block py-3 text-primary hover:underline"
            >
              {title || url}
            </a>
          </li>
        ))}
      </ol>
    </Disclosure>
  );
}
