import Link from "next/link";
import { Card } from "@/components/ui/card";
import { Disclosure } from "@/components/ui/disclosure";
import type { SpendGroup } from "@/engine/budget/spend-report";
import { formatTokens, formatUsd } from "./format";
import { ShareBar } from "./share-bar";

const SHOWN_AT_FIRST = 7;

export type BreakdownRow = SpendGroup & { href?: string };

function Line({ row, most }: { row: BreakdownRow; most: number }) {
  const { label, href, costUsd, calls, inputTokens, outputTokens, unpricedTokens } = row;
  const cost =
    unpricedTokens === 0 ? formatUsd(costUsd) : costUsd > 0 ? `over ${formatUsd(costUsd)}` : "price unknown";
  const tokens = inputTokens + outputTokens;
  const content = (
    <>
      <p className="flex justify-between gap-3 text-[0.9375rem]">
        <span dir="auto" className="min-w-0 truncate">
          {label}
        </span>
        <span className="shrink-0 tabular-nums">{cost}</span>
      </p>
      <ShareBar share={most > 0 ? costUsd / most : 0} />
      <p className="text-muted-foreground text-xs">
        {calls.toLocaleString("en")} {calls === 1 ? "call" : "calls"}
        {tokens > 0 && ` · ${formatTokens(tokens)} tokens`}
      </p>
    </>
  );
  const box = "flex flex-col gap-1.5 px-4 py-2.5";
  return (
    <li>
      {href ? (
        <Link
          href={href}
          prefetch={false}
          className={`${box} hover:bg-muted focus-visible:-outline-offset-2`}
        >
          {content}
        </Link>
      ) : (
        <div className={box}>{content}</div>
      )}
    </li>
  );
}

/** A bar for each row, dearest first. */
export function Breakdown({ rows }: { rows: BreakdownRow[] }) {
  const most = rows[0]?.costUsd ?? 0;
  const list = (some: BreakdownRow[]) => (
    <ul>
      {some.map((row) => (
        <Line key={row.key} row={row} most={most} />
      ))}
    </ul>
  );
  const rest = rows.slice(SHOWN_AT_FIRST);
  return (
    <Card className="overflow-hidden px-0 py-1.5">
      {list(rows.slice(0, SHOWN_AT_FIRST))}
      {rest.length > 0 && (
        <div className="px-4">
          <Disclosure summary={`${rest.length} more`}>
            <div className="-mx-4">{list(rest)}</div>
          </Disclosure>
        </div>
      )}
    </Card>
  );
}
