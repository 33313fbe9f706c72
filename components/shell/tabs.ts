import { Folder, Gauge, type LucideIcon, MessageCircle, SquareTerminal, UserRound } from "lucide-react";

interface Tab {
  label: string;
  icon: LucideIcon;
  href: string;
  /** Further paths that belong to it. */
  owns?: string[];
}

const TABS: Tab[] = [
  {
    label: "Agent",
    icon: MessageCircle,
    href: "/",
    owns: ["/c", "/hub", "/projects", "/search", "/inbox", "/schedules", "/automation", "/mail"],
  },
  { label: "Term", icon: SquareTerminal, href: "/terminal" },
  { label: "Files", icon: Folder, href: "/files", owns: ["/code", "/drive"] },
  { label: "Console", icon: Gauge, href: "/console/workflow", owns: ["/console"] },
  { label: "Account", icon: UserRound, href: "/account", owns: ["/pricing"] },
];

export function tabsAt(pathname: string) {
  const within = (path: string) => pathname === path || pathname.startsWith(`${path}/`);
  return TABS.map(({ owns = [], ...tab }) => ({ ...tab, current: [tab.href, ...owns].some(within) }));
}
