import Link from "next/link";
import { Day } from "@/components/account/day";
import { Rows } from "@/components/account/rows";
import { type AutomationSummary, automationPath } from "@/engine/automation/automation";
import { counted } from "@/engine/text/counted";
import { AutomationBadge } from "./automation-badge";

export function AutomationList({ automations }: { automations: AutomationSummary[] }) {
  return (
    <Rows>
      {automations.map(({ id, name, status, stepCount, stepsDone, createdAt }) => (
        <li key={id}>
          <Link
            href={automationPath(id)}
            prefetch={false}
            className="flex min-h-16 items-center gap-3 px-4 py-3 hover:bg-muted focus-visible:-outline-offset-2"
          >
            <span className="min-w-0 flex-1 text-muted-foreground text-sm">
              <bdi className="block truncate font-medium text-[0.9375rem] text-foreground">{name}</bdi>
              <Day date={new Date(createdAt)} />
              {stepCount > 0 && ` · ${stepsDone} of ${counted(stepCount, "step")}`}
            </span>
            <AutomationBadge status={status} />
          </Link>
        </li>
      ))}
    </Rows>
  );
}
