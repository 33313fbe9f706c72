import { CircleAlert, CircleCheck } from "lucide-react";
import Link from "next/link";
import { Rows } from "@/components/account/rows";
import { Spinner } from "@/components/ui/spinner";
import { formatDuration, formatPrice } from "@/components/why/format";
import type { StepView } from "@/engine/jobs/run-view";

export function StepMark({ status, error }: Pick<StepView, "status" | "error">) {
  if (status === "running") return <Spinner className="mt-0.5 size-5 shrink-0 text-muted-foreground" />;
  const [Icon, label, colour] = error
    ? [CircleAlert, "Failed", "text-destructive"]
    : [CircleCheck, "Done", "text-success"];
  return <Icon role="img" aria-label={label} className={`mt-0.5 size-5 shrink-0 ${colour}`} />;
}

function figuresOf({ startedAt, endedAt, costMicros }: StepView): string {
  if (!endedAt) return "Under way";
  const time = formatDuration(Date.parse(endedAt) - Date.parse(startedAt));
  return costMicros ? `${time} · ${formatPrice({ costMicros })}` : time;
}

export function StepList({ steps }: { steps: StepView[] }) {
  return (
    <Rows>
      {steps.map((step) => (
        <li key={step.name} className="flex gap-3 px-4 py-3">
          <StepMark {...step} />
          <div className="wrap-anywhere min-w-0 flex-1 text-sm">
            <bdi className="block font-medium text-[0.9375rem]">{step.title}</bdi>
            <p className="text-muted-foreground">
              {figuresOf(step)}
              {step.conversationId && (
                <>
                  {" · "}
                  <Link
                    href={`/c/${step.conversationId}`}
                    prefetch={false}
                    className="text-primary underline underline-offset-4"
                  >
                    Conversation
                  </Link>
                </>
              )}
            </p>
            {step.error && <p className="text-destructive">{step.error}</p>}
          </div>
        </li>
      ))}
    </Rows>
  );
}
