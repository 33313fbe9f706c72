import { useRouter } from "next/navigation";
import { type ReactNode, useId, useOptimistic, useTransition } from "react";
import { switchItemAction } from "@/app/(app)/console/places/actions";
import { useAction } from "@/components/browser/use-action";
import { Badge } from "@/components/ui/badge";
import { Switch } from "@/components/ui/switch";
import { isLocked } from "@/engine/resolver/layers";

export interface ShownItem {
  ref: string;
  label: string;
  available: boolean;
  permitted: boolean;
  provenance: string;
  explanation: string;
  binding: string | null;
}

/** The switch says whether the place may have it. Whether there is any to have is told beside it. */
export function ItemRow({ scope, item, children }: { scope: string; item: ShownItem; children?: ReactNode }) {
  const { ref, label, available, permitted, explanation, binding } = item;
  const id = useId();
  const router = useRouter();
  const { run } = useAction();
  const [shownOn, show] = useOptimistic(permitted);
  const [, startTransition] = useTransition();

  const change = (on: boolean) =>
    startTransition(async () => {
      show(on);
      await run(switchItemAction({ scope, ref, on }));
      startTransition(router.refresh);
    });

  return (
    <li className="wrap-anywhere px-4 py-2.5">
      <div className="flex min-h-11 items-center gap-3">
        <div className="min-w-0 flex-1">
          <p className="flex flex-wrap items-center gap-x-2">
            <span id={id} dir="auto" className="font-medium text-[0.9375rem]">
              {label}
            </span>
            {binding && <Badge variant="warning">Set here</Badge>}
            {!available && <Badge>Not available</Badge>}
          </p>
          <p id={`${id}-why`} className="text-muted-foreground text-sm">
            {explanation}
          </p>
        </div>
        {isLocked(item) ? (
          <Badge>{permitted ? "Always" : "Never"}</Badge>
        ) : (
          <Switch
            aria-labelledby={id}
            aria-describedby={`${id}-why`}
            checked={shownOn}
            onCheckedChange={change}
          />
        )}
      </div>
      {children}
    </li>
  );
}
