import type { ReactNode } from "react";
import { Page } from "@/components/ui/page";
import { CONSOLE_TABS, type ConsoleTab } from "./tabs";

export function ConsolePage({ tab, children }: { tab: ConsoleTab; children: ReactNode }) {
  const { label, purpose } = CONSOLE_TABS[tab];
  return (
    <Page title={label} description={purpose}>
      {children}
    </Page>
  );
}
