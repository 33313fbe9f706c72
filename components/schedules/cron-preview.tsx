import { useEffect, useState } from "react";
import { previewCronAction } from "@/app/(app)/schedules/actions";
import { callAction } from "@/components/browser/call-action";
import { cn } from "@/components/ui/cn";
import { momentInWords } from "@/engine/time-zone";

const TYPING_MS = 300;

/** What the line means and when it would run, as it is typed. */
export function CronPreview({ cron, timezone, zone }: { cron: string; timezone?: string; zone: string }) {
  const [shown, setShown] = useState({ ok: true, lines: [""] });
  useEffect(() => {
    let current = true;
    const timer = setTimeout(async () => {
      const result = await callAction(previewCronAction({ cron, timezone, count: 2 }));
      if (!current) return;
      if (!result.ok) return setShown({ ok: false, lines: [result.error.message] });
      const runs = result.data.runs.map((run) => momentInWords(Date.parse(run), zone));
      const when = result.data.when + (timezone ? `, ${timezone} time` : "");
      setShown({
        ok: true,
        lines: [`${when}.`, `${timezone ? "Next, your time" : "Next"}: ${runs.join("; then ")}`],
      });
    }, TYPING_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [cron, timezone, zone]);

  return (
    <output
      className={cn(
        "wrap-anywhere block min-h-10 whitespace-pre-line text-sm",
        shown.ok ? "text-muted-foreground" : "text-destructive",
      )}
    >
      {shown.lines.join("\n")}
    </output>
  );
}
