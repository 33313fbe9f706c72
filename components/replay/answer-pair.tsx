"use client";

import { Prose } from "@/components/chat/markdown/prose";
import { ExactText } from "@/components/chat/messages/exact-text";
import { NoticeLine } from "@/components/chat/messages/notice-line";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Scrollable } from "@/components/ui/scrollable";
import { CALL_STATES } from "@/components/why/describe-step";
import type { Side } from "@/engine/replay/comparison";

function Call({ call: { summary, state, asked, notInRecord } }: { call: Side["calls"][number] }) {
  const ending = notInRecord ? "not in the record" : CALL_STATES[state];
  return (
    <li className="wrap-anywhere flex flex-wrap items-center gap-x-2 gap-y-1">
      <span>
        <ExactText>{summary}</ExactText>
      </span>
      {asked && <Badge>needs approval</Badge>}
      {ending && <Badge variant="warning">{ending}</Badge>}
    </li>
  );
}

function Answer({ title, side, live = false }: { title: string; side: Side; live?: boolean }) {
  return (
    <Card role="group" aria-label={title} className="min-w-0 divide-y p-0 *:px-4 *:py-3">
      <h3 className="wrap-anywhere font-medium text-sm">
        {title}
        {side.model && (
          <span className="font-normal text-muted-foreground">{` · ${side.model} (slot ${side.slot})`}</span>
        )}
      </h3>
      {side.calls.length > 0 && (
        <ol aria-label="Tool calls" className="flex flex-col gap-1.5 text-muted-foreground text-sm">
          {side.calls.map((call, at) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a call is known by its place
            <Call key={at} call={call} />
          ))}
        </ol>
      )}
      <Scrollable className="max-h-[28rem]">
        {side.text ? (
          <Prose text={side.text} streaming={live} />
        ) : (
          <p className="text-muted-foreground text-sm italic">
            {live ? "Nothing is written yet." : "No words."}
          </p>
        )}
        {side.notices.map((notice) => (
          <NoticeLine key={notice.text} notice={notice} />
        ))}
      </Scrollable>
    </Card>
  );
}

/** Side by side, or stacked on a phone. */
export function AnswerPair({ original, replay, live }: { original: Side; replay: Side; live: boolean }) {
  return (
    <div className="grid gap-3 lg:grid-cols-2">
      <Answer title="Original" side={original} />
      <Answer title="Replay" side={replay} live={live} />
    </div>
  );
}
