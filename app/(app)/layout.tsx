import type { ReactNode } from "react";
import { AdoptTimeZone } from "@/components/notifications/adopt-time-zone";
import { UnreadProvider } from "@/components/notifications/unread";
import { Palette } from "@/components/palette/palette";
import { DeviceUser } from "@/components/shell/device-user";
import { EmergencyStopBanner, EmergencyStopProvider } from "@/components/shell/emergency-stop";
import { KeyboardInset } from "@/components/shell/keyboard-inset";
import { Navigation } from "@/components/shell/navigation";
import { ServiceWorker } from "@/components/shell/service-worker";
import { SkipLinks } from "@/components/shell/skip-links";
import { TimeZoneProvider } from "@/components/shell/time-zone";
import { readEmergencyStop } from "@/lib/halt/emergency-stop";
import { pageCaller } from "@/lib/http/page-caller";
import { readUnread } from "@/lib/notifications/inbox";
import { hasTimeZone, readTimeZone } from "@/lib/settings/time-zone";

export default async function Shell({ children }: { children: ReactNode }) {
  const caller = await pageCaller();
  const [stop, unread, hasZone, zone] = await Promise.all([
    readEmergencyStop(caller),
    readUnread(caller),
    hasTimeZone(caller),
    readTimeZone(caller),
  ]);
  return (
    <EmergencyStopProvider initial={stop}>
      <SkipLinks />
      <UnreadProvider drawn={unread}>
        <div className="fixed inset-x-0 top-[var(--visible-top,0px)] flex h-[var(--visible-height,100dvh)] flex-col pt-[env(safe-area-inset-top)] pr-[env(safe-area-inset-right)] pl-[env(safe-area-inset-left)] md:flex-row">
          <div className="flex min-h-0 min-w-0 flex-1 flex-col">
            <aside aria-label="Status" className="empty:hidden">
              {caller.runtime.config.demo && (
                <p className="border-b bg-warning/10 px-4 py-1.5 text-center text-warning text-xs">
                  Demo: the models, the web and Google are stand-ins.
                </p>
              )}
              <EmergencyStopBanner />
            </aside>
            <TimeZoneProvider zone={zone}>{children}</TimeZoneProvider>
          </div>
          <Navigation>
            <Palette
              isOwner={caller.user.role === "owner"}
              isBilled={Boolean(caller.runtime.config.billing)}
            />
          </Navigation>
        </div>
      </UnreadProvider>
      <KeyboardInset />
      {!hasZone && <AdoptTimeZone />}
      <ServiceWorker />
      <DeviceUser id={caller.userId} />
    </EmergencyStopProvider>
  );
}
