import type { ReactNode } from "react";
import { ConsoleNavigation } from "@/components/console/console-navigation";
import { RefreshOnReturn } from "@/components/console/refresh-on-return";

export default function ConsoleLayout({ children }: { children: ReactNode }) {
  return (
    <div className="flex min-h-0 min-w-0 flex-1 flex-col md:flex-row">
      <ConsoleNavigation />
      <RefreshOnReturn />
      {children}
    </div>
  );
}
