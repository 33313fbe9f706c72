import { Card } from "@/components/ui/card";
import type { SettingView } from "@/engine/settings/registry";
import { SettingControl } from "./setting-control";

/** The controls that the registry puts on one page. */
export function SettingList({ settings, page }: { settings: SettingView[]; page?: SettingView["page"] }) {
  return (
    <Card className="divide-y p-0 *:p-4">
      {settings
        .filter((setting) => setting.page === page)
        .map((setting) => (
          <SettingControl key={setting.name} setting={setting} />
        ))}
    </Card>
  );
}
