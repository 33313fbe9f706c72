import { SettingList } from "@/components/settings/setting-list";
import { DIRECTIVE_NAMES } from "@/engine/edcm/directive";
import { settingsOf } from "@/engine/settings/edcm";
import type { SettingView } from "@/engine/settings/registry";

/** Each directive's switch and threshold. */
export function DirectivePanel({ settings }: { settings: SettingView[] }) {
  return (
    <div className="grid gap-3 lg:grid-cols-2">
      {DIRECTIVE_NAMES.map((directive) => (
        <SettingList key={directive} settings={settings} names={settingsOf(directive)} />
      ))}
    </div>
  );
}
