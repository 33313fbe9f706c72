import { Card } from "@/components/ui/card";
import type { SettingName, SettingView } from "@/engine/settings/registry";
import { SettingControl } from "./setting-control";

interface SettingListProps {
  settings: SettingView[];
  page?: SettingView["page"];
  /** In place of a page's. */
  names?: readonly SettingName[];
}

/** The controls that the registry puts on one page. */
export function SettingList({ settings, page, names }: SettingListProps) {
  return (
    <Card className="divide-y p-0 *:p-4">
      {settings
        .filter((setting) => (names ? names.includes(setting.name) : setting.page === page))
        .map((setting) => (
          <SettingControl key={setting.name} setting={setting} />
        ))}
    </Card>
  );
}
