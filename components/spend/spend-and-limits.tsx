import { SettingList } from "@/components/settings/setting-list";
import { Section } from "@/components/ui/section";
import type { Limit } from "@/engine/budget/budget";
import type { SpendReport } from "@/engine/budget/spend-report";
import type { SettingView } from "@/engine/settings/registry";
import { MonthReport } from "./month-report";

interface Spending {
  report: SpendReport;
  limits: readonly Limit[];
  settings: SettingView[];
  today: string;
}

export function SpendAndLimits({ settings, ...month }: Spending) {
  return (
    <>
      <MonthReport {...month} />
      <Section
        title="Limits"
        anchor="limits"
        description="Each call reserves the most that it could cost before it is made."
      >
        <SettingList settings={settings} page="spending" />
      </Section>
    </>
  );
}
