import Link from "next/link";
import type { Settings } from "@/engine/settings/registry";
import { SUBSYSTEMS } from "../subsystems";

export function EngineParts({ settings }: { settings: Settings }) {
  return (
    <ul className="flex flex-wrap gap-2">
      {SUBSYSTEMS.map(({ name, label, tab }) => (
        <li key={name}>
          <Link
            href={`/console/${tab}`}
            className="flex min-h-11 items-center gap-2 rounded-xl border bg-card px-3.5 text-sm hover:bg-muted"
          >
            <span
              aria-hidden
              className={`size-2 rounded-full ${settings[name] ? "bg-success" : "bg-input"}`}
            />
            {label}
            <span className={settings[name] ? "sr-only" : "text-muted-foreground"}>
              {settings[name] ? "on" : "off"}
            </span>
          </Link>
        </li>
      ))}
    </ul>
  );
}
