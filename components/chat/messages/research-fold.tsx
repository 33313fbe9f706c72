import { Telescope } from "lucide-react";
import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { counted } from "@/engine/text/counted";
import type { ChatMessage } from "@/engine/turn/chat-message";

type Parts = ChatMessage["parts"];

/** The stages and calls that led up to a report. None until it has begun, as they are its progress till then. */
export function researchIn({ parts }: ChatMessage): Parts {
  if (!parts.some((part) => part.type === "data-stage" && part.data.role === "plan")) return [];
  const report = parts.findIndex(({ type }) => type === "step-start");
  return parts
    .slice(0, Math.max(report, 0))
    .filter(({ type }) => type === "data-stage" || type === "dynamic-tool");
}

export function ResearchFold({ research, children }: { research: Parts; children: ReactNode }) {
  const done = (name: string) =>
    research.filter(
      (part) => part.type === "dynamic-tool" && part.toolName === name && part.state === "output-available",
    ).length;
  const searches = done("web_search");
  return (
    <Disclosure
      summary={
        <>
          <Telescope aria-hidden className="size-4 shrink-0" />
          Searched {searches === 1 ? "once" : counted(searches, "time")}, and read{" "}
          {counted(done("fetch_url"), "page")}
        </>
      }
    >
      <div className="mb-2 ml-2 border-l pl-3">{children}</div>
    </Disclosure>
  );
}
