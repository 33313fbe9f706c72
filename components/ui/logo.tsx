import { cn } from "./cn";

/** The slashed zero of "a0p". */
export function Logo({ className }: { className?: string }) {
  return (
    <svg viewBox="0 0 32 32" role="img" aria-label="a0p" className={cn("size-8 text-primary", className)}>
      <g fill="none" stroke="currentColor" strokeWidth="3" strokeLinecap="round">
        <rect x="7" y="3" width="18" height="26" rx="9" />
        <path d="m18 12-4 8" />
      </g>
    </svg>
  );
}
