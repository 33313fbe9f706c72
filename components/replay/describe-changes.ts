import type { Replay } from "@/engine/replay/comparison";
import { SETTINGS } from "@/engine/settings/registry";
import { clipLine } from "@/engine/text/clip";

const QUOTED_CHARS = 120;

/** Such as "Self-model mode: Guarded". */
export function describeChanges({ settings }: Replay): string[] {
  return Object.entries(SETTINGS).flatMap(([name, spec]) => {
    const value = settings[name];
    if (value === undefined) return [];
    const options: Record<string, string> = "options" in spec ? spec.options : { true: "on", false: "off" };
    const text = Array.isArray(value) ? value.join(", ") : String(value ?? "");
    const words =
      spec.kind === "choice" || spec.kind === "toggle" ? options[text] : clipLine(text, QUOTED_CHARS);
    return `${spec.label}: ${words || "none"}`;
  });
}
