import { useSearchParams } from "next/navigation";
import { type ReactNode, useEffect, useRef } from "react";

/** The setting that the address points to. */
export const useLinkedSetting = () => useSearchParams().get("setting");

/** Brings its control into view and gives it the focus, if the address points to it. */
export function LinkedSetting({ name, children }: { name: string; children: ReactNode }) {
  const frame = useRef<HTMLDivElement>(null);
  const linked = useLinkedSetting() === name;
  useEffect(() => {
    if (!linked) return;
    frame.current?.scrollIntoView({ block: "center" });
    frame.current
      ?.querySelector<HTMLElement>("input, select, textarea, button")
      ?.focus({ preventScroll: true });
  }, [linked]);
  return (
    <div ref={frame} className={linked ? "min-w-0 rounded-xl bg-primary/5" : "min-w-0"}>
      {children}
    </div>
  );
}
