import type { LanguageModelV3StreamPart } from "@ai-sdk/provider";
import { findingsFor } from "@/engine/brain/findings";
import { lastStageOf } from "@/engine/brain/parts";
import { counted } from "@/engine/text/counted";
import { allCallsOf } from "@/engine/turn/entry";
import { giveNotice, type Writer } from "@/engine/turn/turn";
import type { CitationCheck } from "./check-citations";
import { pageAddress, pagesIn } from "./sources";

type Hear = (part: LanguageModelV3StreamPart) => void;

/** Stands between a report's model and its answer, so that nothing unchecked is ever sent or stored. */
export async function openProofreader(turn: Writer) {
  // The parser is loaded only once somebody does research.
  const { CitationCheck } = await import("./check-citations");
  const { parts } = turn.journal;
  const last = lastStageOf(parts);
  const citable = {
    numbered: last ? findingsFor(last, parts).pages.map(({ url }) => url) : [],
    fetched: new Set(pagesIn(allCallsOf(parts)).map(({ url }) => url)),
  };

  function tell(removed: number): void {
    if (removed === 0) return;
    const text = `Removed from this report: ${counted(removed, "citation")} that led to no page read for it.`;
    giveNotice(turn, { level: "hmmm", code: "citations_removed", text });
  }

  return {
    /** For words that come all at once. */
    correct(words: string): string {
      const check = new CitationCheck(citable);
      const text = check.write(words) + check.end();
      tell(check.removed);
      return text;
    },

    /** For one model call, whose `end` must be called however it ends. */
    listen(hear: Hear): { hear: Hear; end(): void } {
      const open = new Map<string, CitationCheck>();
      let removed = 0;
      function close(id: string): void {
        const check = open.get(id);
        if (!check) return;
        hear({ type: "text-delta", id, delta: check.end() });
        removed += check.removed;
        open.delete(id);
      }
      const closeAll = () => [...open.keys()].forEach(close);
      return {
        hear(part) {
          if (part.type === "text-delta") {
            const check = open.get(part.id) ?? new CitationCheck(citable);
            open.set(part.id, check);
            return hear({ ...part, delta: check.write(part.delta) });
          }
          if (part.type === "text-end") close(part.id);
          // Words that lead up to a call belong before it.
          if (part.type === "tool-input-start" || part.type === "tool-call") {
            for (const id of [...open.keys()]) {
              close(id);
              hear({ type: "text-end", id });
            }
          }
          // A provider's own sources are pages that a0p did not fetch.
          if (part.type !== "source") hear(part);
          else if (part.sourceType === "url" && !citable.fetched.has(pageAddress(part.url) ?? ""))
            removed += 1;
        },
        end() {
          closeAll();
          tell(removed);
        },
      };
    },
  };
}
