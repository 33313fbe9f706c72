import { ChevronRight } from "lucide-react";
import Link from "next/link";
import { Day } from "@/components/account/day";
import { Rows } from "@/components/account/rows";
import { messagePage } from "@/components/memory/addresses";
import { Badge } from "@/components/ui/badge";
import { metricLabel } from "@/engine/edcm/metric";
import type { PassageView } from "@/engine/transcripts/views";

const ROLE_NAMES = new Map([
  ["user", "User"],
  ["assistant", "Assistant"],
]);

function PassageItem({ passage }: { passage: PassageView }) {
  const { conversationId, messageId, metric, value, title, at, evidence, untrusted } = passage;
  return (
    <li className="wrap-anywhere flex flex-col gap-2.5 px-4 pt-3 pb-1 text-sm">
      <h3 className="flex flex-wrap items-center gap-2 font-medium text-[0.9375rem]">
        {metricLabel(metric)} <Badge className="tabular-nums">{value.toFixed(2)}</Badge>
        {untrusted && <Badge variant="warning">From outside</Badge>}
      </h3>
      {[...evidence.entries()].map(([place, { actor, words, why }]) => (
        <p key={place} className="border-l-2 pl-3">
          <q dir="auto">{words}</q>
          <span className="block text-muted-foreground text-xs">
            <bdi>{ROLE_NAMES.get(actor) ?? actor}</bdi> · {why}
          </span>
        </p>
      ))}
      <Link
        href={messagePage(conversationId, messageId)}
        prefetch={false}
        className="flex min-h-11 items-center gap-2 rounded-lg text-primary"
      >
        <bdi className="min-w-0 truncate">{title}</bdi>
        <span className="ml-auto text-muted-foreground">
          <Day date={new Date(at)} />
        </span>
        <ChevronRight aria-hidden className="size-4 shrink-0" />
      </Link>
    </li>
  );
}

export function PassageList({ passages }: { passages: readonly PassageView[] }) {
  return (
    <Rows>
      {passages.map((passage) => (
        <PassageItem
          key={`${passage.conversationId} ${passage.messageId} ${passage.directive}`}
          passage={passage}
        />
      ))}
    </Rows>
  );
}
