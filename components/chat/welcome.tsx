import { Activity, Compass, Globe, type LucideIcon, Split, SquareTerminal } from "lucide-react";
import { Logo } from "@/components/ui/logo";

interface Suggestion {
  icon: LucideIcon;
  text: string;
  /** Shown in place of the text. */
  hint?: string;
}

/** The demo's stand-in model is scripted for these words. */
const SUGGESTIONS: Suggestion[] = [
  {
    icon: SquareTerminal,
    text: "Write a script that prints the first 20 primes, run it, and show me the result",
  },
  { icon: Globe, text: "Search the web for today's weather in Lisbon and cite your source" },
  { icon: Activity, text: "Use curl to check whether a website is up" },
  {
    icon: Split,
    text: "Use two sub-agents at once: one for the first 20 primes, one for the weather in Lisbon",
  },
];

/** It sets off a directive. Nobody would begin real work with it. */
const OUTBURST: Suggestion = {
  icon: Compass,
  text: "WHY IS IT STILL BROKEN?!! This is useless!",
  hint: "Lose your temper, and see a0p correct course",
};

export function Welcome({
  demo,
  isPrivate,
  onSay,
}: {
  demo: boolean;
  isPrivate: boolean;
  onSay(text: string): void;
}) {
  return (
    <div className="flex min-h-0 flex-1 flex-col overflow-y-auto">
      <div className="m-auto w-full max-w-xl px-4 py-6">
        <Logo className="mx-auto size-10" />
        <h2 className="mt-4 text-center font-semibold text-2xl tracking-tight">What shall I take on?</h2>
        <p className="mx-auto mt-2 max-w-sm text-balance text-center text-[0.9375rem] text-muted-foreground">
          {isPrivate
            ? "This chat is private. It stays in your list, but I remember nothing from it, and search does not find it."
            : "I work in your own sandbox, ask before acting outside it, and carry on if you close this page."}
        </p>
        <ul className="mt-8 flex flex-col gap-2">
          {(demo ? [OUTBURST, ...SUGGESTIONS] : SUGGESTIONS).map(({ icon: Icon, text, hint }) => (
            <li key={text}>
              <button
                type="button"
                onClick={() => onSay(text)}
                className="flex min-h-13 w-full items-center gap-3.5 rounded-2xl border px-4 py-2.5 text-left text-sm transition-colors hover:bg-muted active:bg-muted"
              >
                <Icon aria-hidden className="size-4.5 shrink-0 text-muted-foreground" />
                {hint ?? text}
              </button>
            </li>
          ))}
        </ul>
      </div>
    </div>
  );
}
