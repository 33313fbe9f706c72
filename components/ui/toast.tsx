"use client";

import { CircleAlert, CircleCheck } from "lucide-react";
import { useEffect, useRef, useState } from "react";

interface Toast {
  text: string;
  failed: boolean;
}

let show: (toast: Toast) => void = () => {};

/** One passing line at the top of the screen. A newer one replaces it. */
export const toast = Object.assign((text: string) => show({ text, failed: false }), {
  error: (text: string) => show({ text, failed: true }),
});

export function Toaster() {
  const [current, setCurrent] = useState<Toast>();
  const popover = useRef<HTMLDivElement>(null);

  useEffect(() => {
    show = setCurrent;
  }, []);

  useEffect(() => {
    if (!current) return;
    // Only a popover can lie above an open sheet.
    popover.current?.showPopover?.();
    const timer = setTimeout(() => setCurrent(undefined), current.failed ? 7000 : 2500);
    return () => clearTimeout(timer);
  }, [current]);

  const Icon = current?.failed ? CircleAlert : CircleCheck;
  return (
    <div aria-live="polite">
      {current && (
        <div
          ref={popover}
          popover="manual"
          className="pointer-events-none fixed inset-x-0 top-[max(0.75rem,env(safe-area-inset-top))] bottom-auto z-50 mx-auto flex w-fit max-w-[min(28rem,calc(100%-2rem))] animate-rise gap-2.5 rounded-2xl border border-input bg-card px-4 py-3 text-foreground text-sm shadow-lg"
        >
          <Icon
            aria-hidden
            className={`mt-0.5 size-4 shrink-0 ${current.failed ? "text-destructive" : "text-success"}`}
          />
          <span className="wrap-anywhere">{current.text}</span>
        </div>
      )}
    </div>
  );
}
