"use client";

import { Cpu } from "lucide-react";
import { useState } from "react";
import { Rows } from "@/components/account/rows";
import { useSetting } from "@/components/settings/use-setting";
import { ShareBar } from "@/components/spend/share-bar";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Switch } from "@/components/ui/switch";
import type { ArmView } from "@/engine/bandit/view";
import type { SettingView } from "@/engine/settings/registry";

const SHOWN_AT_FIRST = 5;

function figuresOf({ domain, pulls, ema, score }: ArmView): string {
  if (score === null) return "Not tried yet";
  const tries = `${pulls.toLocaleString("en")} ${pulls === 1 ? "try" : "tries"}`;
  // A search orders tools by their reward alone.
  return `Reward ${ema.toFixed(2)} · ${tries}${domain === "tool" ? "" : ` · UCB1 ${score.toFixed(2)}`}`;
}

/** `armsOff` is the setting that lists this domain's arms which are switched off. */
export function ArmList({ arms, armsOff }: { arms: ArmView[]; armsOff: SettingView }) {
  const { value, setListed, error } = useSetting(armsOff);
  const [all, setAll] = useState(false);
  const off = Array.isArray(value) ? value : [];
  const ordered = arms.toSorted((a, b) => (b.pulls && b.ema + 1) - (a.pulls && a.ema + 1));
  if (arms.length === 0)
    return (
      <EmptyState
        icon={Cpu}
        title="No model is set up"
        description="Add one on the Keys tab."
        className="py-4"
      />
    );

  return (
    <>
      <Rows>
        {ordered.slice(0, all ? undefined : SHOWN_AT_FIRST).map((arm) => {
          const isRoute = arm.domain.endsWith("_route");
          return (
            <li key={arm.name} className="flex items-center gap-4 px-4 py-3">
              <div className="flex min-w-0 flex-1 flex-col gap-1.5">
                <p className="wrap-anywhere font-medium text-sm">
                  {arm.label}
                  {isRoute && <span className="font-normal text-muted-foreground"> ({arm.name})</span>}
                </p>
                <ShareBar share={arm.pulls > 0 ? arm.ema : 0} warn={arm.ema < 0.5} />
                <p className="text-muted-foreground text-xs tabular-nums">{figuresOf(arm)}</p>
              </div>
              {"options" in armsOff && arm.name in armsOff.options ? (
                <Switch
                  aria-label={arm.label}
                  checked={!off.includes(arm.name)}
                  onCheckedChange={(on) => setListed(arm.name, !on)}
                />
              ) : (
                <span className="w-12 shrink-0 text-center text-muted-foreground text-xs">
                  Always offered
                </span>
              )}
            </li>
          );
        })}
      </Rows>
      {error && <Alert variant="destructive">{error}</Alert>}
      {!all && arms.length > SHOWN_AT_FIRST && (
        <Button variant="ghost" size="sm" onClick={() => setAll(true)}>
          Show all {arms.length}
        </Button>
      )}
    </>
  );
}
