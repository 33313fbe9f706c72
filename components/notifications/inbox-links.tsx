import { Activity, BellRing, CalendarClock, ListChecks, Telescope } from "lucide-react";
import Link from "next/link";

const LINKS = [
  { href: "/schedules", Icon: CalendarClock, label: "Schedules" },
  { href: "/automation", Icon: ListChecks, label: "Automation" },
  { href: "/console/heartbeat", Icon: Telescope, label: "Heartbeat" },
  { href: "/console/runs", Icon: Activity, label: "Runs" },
  { href: "/inbox/settings", Icon: BellRing, label: "Settings" },
];

export function InboxLinks() {
  return (
    <nav aria-label="Background work" className="flex flex-wrap gap-2">
      {LINKS.map(({ href, Icon, label }) => (
        <Link
          key={href}
          href={href}
          prefetch={false}
          className="flex grow basis-26 flex-col items-center gap-1 rounded-2xl border bg-card px-1 py-3 text-center font-medium text-sm hover:bg-muted active:bg-muted"
        >
          <Icon aria-hidden className="size-5 text-muted-foreground" />
          {label}
        </Link>
      ))}
    </nav>
  );
}
