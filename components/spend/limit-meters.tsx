import type { Limit, LimitScope } from "@/engine/budget/budget";
import { formatTokens, formatUsd } from "./format";
import { ShareBar } from "./share-bar";

const NAMES: Partial<Record<LimitScope, string>> = {
  month: "This month",
  day: "Today",
  instance: "Everybody on this server",
  tokens: "Tokens of unknown price",
};

export function LimitMeters({ limits }: { limits: readonly Limit[] }) {
  return (
    <ul className="flex flex-col gap-3">
      {Object.entries(NAMES).map(([scope, name]) => {
        const limit = limits.find((each) => each.scope === scope);
        if (!limit || (scope === "tokens" && limit.spent === 0)) return null;
        const amount = (units: number) => (scope === "tokens" ? formatTokens(units) : formatUsd(units / 1e6));
        const share = limit.most > 0 ? limit.spent / limit.most : 1;
        return (
          <li key={scope} className="flex flex-col gap-1.5 text-sm">
            <p className="flex justify-between gap-3">
              {name}
              <span className="text-right text-muted-foreground tabular-nums">
                {amount(limit.spent)} of {amount(limit.most)}
                {limit.held > 0 && `, and ${amount(limit.held)} reserved`}
              </span>
            </p>
            <ShareBar share={share} warn={share >= 0.75} />
          </li>
        );
      })}
    </ul>
  );
}
