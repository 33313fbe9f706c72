import { CalendarClock, Code2, Columns3, FolderOpen, ListChecks, Mail, Search } from "lucide-react";

/** The pages listed above the conversations. */
export const PLACES = [
  { href: "/search", Icon: Search, label: "Search" },
  { href: "/projects", Icon: FolderOpen, label: "Projects" },
  { href: "/mail", Icon: Mail, label: "Mail" },
  { href: "/code", Icon: Code2, label: "Code" },
  { href: "/hub", Icon: Columns3, label: "Hub" },
  { href: "/schedules", Icon: CalendarClock, label: "Schedules" },
  { href: "/automation", Icon: ListChecks, label: "Automation" },
];
