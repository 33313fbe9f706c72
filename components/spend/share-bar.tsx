import { cn } from "@/components/ui/cn";

/** Draws a share that the text beside it already gives. */
export function ShareBar({ share, warn = false }: { share: number; warn?: boolean }) {
  return (
    <div aria-hidden className="h-1.5 overflow-hidden rounded-full bg-muted">
      <div
        className={cn("h-full rounded-full", warn ? "bg-warning" : "bg-primary", share > 0 && "min-w-1.5")}
        style={{ width: `${Math.min(share, 1) * 100}%` }}
      />
    </div>
  );
}
