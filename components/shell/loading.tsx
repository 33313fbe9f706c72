import { Spinner } from "@/components/ui/spinner";

/** Fades in late, so that a quick page shows no flash of it. */
export function Loading() {
  return (
    <div
      role="status"
      className="grid flex-1 animate-rise place-items-center text-muted-foreground [animation-delay:250ms] [animation-fill-mode:backwards]"
    >
      <Spinner className="size-5" />
      <span className="sr-only">Loading</span>
    </div>
  );
}
