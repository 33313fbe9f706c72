import { SUBSYSTEMS } from "@/components/console/subsystems";
import type { Subsystem } from "@/engine/settings/kinds";
import type { SettingView } from "@/engine/settings/registry";

interface Place {
  path: string;
  label: string;
}

type Page = NonNullable<SettingView["page"]>;

const PLACES: Record<Exclude<Page, Subsystem>, Place> = {
  spending: { path: "/account/spending", label: "Spending" },
  billing: { path: "/pricing", label: "Plan" },
  models: { path: "/account/models", label: "Models" },
  skills: { path: "/account/skills", label: "Skills" },
  traits: { path: "/account/traits", label: "Persona and traits" },
  notifications: { path: "/inbox/settings", label: "Notification settings" },
  machines: { path: "/account/machines", label: "Machines" },
  chatApps: { path: "/account/chat-apps", label: "Chat apps" },
  members: { path: "/account/admin", label: "Admin" },
  signUp: { path: "/account/admin", label: "Admin" },
};

const hasOwnPlace = (page: Page): page is keyof typeof PLACES => page in PLACES;

/** A page that shows a setting's control. `?setting=NAME` there puts the focus on it. */
export function placeOfSetting({ page }: Pick<SettingView, "page">): Place {
  if (!page) return { path: "/account/agent", label: "Agent settings" };
  if (hasOwnPlace(page)) return PLACES[page];
  return {
    path: "/console/system",
    label: `System · ${SUBSYSTEMS.find(({ name }) => name === page)?.label}`,
  };
}
