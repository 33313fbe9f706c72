"use client";

import { Prose } from "@/components/chat/markdown/prose";
import { Card } from "@/components/ui/card";
import { Scrollable } from "@/components/ui/scrollable";

const NO_WORDS = <p className="text-muted-foreground italic">No words</p>;

export function Exchange({ question, answer }: { question: string; answer: string }) {
  const rows = {
    "You asked": question ? <p className="whitespace-pre-wrap">{question}</p> : NO_WORDS,
    "It answered": answer ? <Prose text={answer} streaming={false} /> : NO_WORDS,
  };
  return (
    <Card className="p-0">
      <dl className="divide-y">
        {Object.entries(rows).map(([who, words]) => (
          <div key={who} className="px-4 py-3">
            <dt className="mb-0.5 text-muted-foreground text-xs">{who}</dt>
            <dd>
              <Scrollable dir="auto" className="wrap-anywhere max-h-36">
                {words}
              </Scrollable>
            </dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
