import {
  BellRing,
  BookPlus,
  ChartLine,
  EyeOff,
  Gauge,
  HardDrive,
  MailPlus,
  OctagonX,
  SlidersHorizontal,
  SquarePen,
  Trash2,
  Wrench,
} from "lucide-react";
import { accountLinks } from "@/components/account/account-links";
import { PLACES } from "@/components/chat/conversations/places";
import { CONSOLE_GROUPS } from "@/components/console/tabs";
import { placeOfSetting } from "@/components/settings/setting-place";
import { TABS } from "@/components/shell/tabs";
import type { SettingView } from "@/engine/settings/registry";
import type { Choice } from "./choice";

/** What decides which pages and settings there are for somebody. */
export interface Audience {
  isOwner: boolean;
  isBilled: boolean;
}

export const NEW_THINGS = [
  { title: "New chat", Icon: SquarePen, href: "/" },
  { title: "New private chat", Icon: EyeOff, href: "/?private=1", keywords: "incognito" },
  { title: "New mail", Icon: MailPlus, href: "/mail/compose", keywords: "compose write email" },
  { title: "New skill", Icon: BookPlus, href: "/account/skills/new" },
  { title: "New custom tool", Icon: Wrench, href: "/console/tools/custom/new" },
] satisfies Choice[];

export const EMERGENCY_STOP = {
  title: "Emergency stop",
  detail: "Halts every turn and command until you resume",
  Icon: OctagonX,
  onlyFor: /^((stop|halt)( all| everything)?|emerg(e|en|enc|ency)?( s| st| sto| stop)?)$/,
};

/** Pages that no menu lists, since another page leads to them. */
const INNER_PAGES = [
  { title: "Drive", detail: "Files", Icon: HardDrive, href: "/drive", keywords: "google" },
  { title: "Bin", detail: "Files", Icon: Trash2, href: "/files/bin", keywords: "trash deleted restore" },
  {
    title: "Notification settings",
    detail: "Inbox",
    Icon: BellRing,
    href: "/inbox/settings",
    keywords: "push",
  },
];
const REVENUE = { title: "Revenue", detail: "Admin", Icon: ChartLine, href: "/account/admin/revenue" };

export function pagesFor({ isOwner }: Audience) {
  const pages = [
    ...TABS.map(({ label, icon, href, keywords }) => ({ title: label, Icon: icon, href, keywords })),
    ...PLACES.map(({ label, Icon, href }) => ({ title: label, Icon, href })),
    ...accountLinks(isOwner),
    ...INNER_PAGES,
    ...(isOwner ? [REVENUE] : []),
  ];
  const isTaken = (label: string) => pages.some(({ title }) => title === label);
  return [
    ...pages,
    ...CONSOLE_GROUPS.flatMap(({ tabs }) =>
      tabs.map(({ label, purpose, href }) => ({
        title: isTaken(label) ? `${label} (console)` : label,
        detail: `Console · ${purpose}`,
        Icon: Gauge,
        href,
      })),
    ),
  ] satisfies Choice[];
}

export function settingsFor({ isBilled }: Audience, settings: SettingView[]): Choice[] {
  return settings
    .filter(({ page }) => isBilled || page !== "billing")
    .map((setting) => {
      const { path, label } = placeOfSetting(setting);
      return {
        title: setting.label,
        detail: label,
        keywords: `${setting.name} ${setting.help}`,
        Icon: SlidersHorizontal,
        href: `${path}?setting=${setting.name}`,
      };
    });
}
