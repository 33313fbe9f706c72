import { Folder, Gauge, type LucideIcon, MessageCircle, SquareTerminal, UserRound } from "lucide-react";

interface Tab {
  label: string;
  icon: LucideIcon;
  href: string;
  /** Further paths that belong to it. */
  owns?: string[];
  /** Other words by which the palette finds it. */
  keywords?: string;
}

export const TAB_CLASSES =
  "-outline-offset-2 flex h-13 flex-col items-center justify-center gap-0.5 rounded-xl font-medium text-[0.6875rem] text-muted-foreground transition-colors hover:text-foreground aria-[current]:text-primary max-md:flex-1 md:h-15 md:gap-1";

export const TABS: Tab[] = [
  {
    label: "Agent",
    icon: MessageCircle,
    href: "/",
    owns: ["/c", "/hub", "/projects", "/search", "/inbox", "/schedules", "/automation", "/mail"],
  },
  { label: "Term", icon: SquareTerminal, href: "/terminal", keywords: "terminal shell" },
  { label: "Files", icon: Folder, href: "/files", owns: ["/code", "/drive"] },
  { label: "Console", icon: Gauge, href: "/console/workflow", owns: ["/console"] },
  {
    label: "Account",
    icon: UserRound,
    href: "/account",
    owns: ["/pricing"],
    keywords:
      "password sign out devices api keys tokens two factor two step 2fa mfa totp authenticator recovery codes security",
  },
];

export function tabsAt(pathname: string) {
  const within = (path: string) => pathname === path || pathname.startsWith(`${path}/`);
  return TABS.map(({ owns = [], ...tab }) => ({ ...tab, current: [tab.href, ...owns].some(within) }));
}
