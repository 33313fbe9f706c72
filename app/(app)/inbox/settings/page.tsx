import { DeviceList } from "@/components/notifications/device-list";
import { SettingList } from "@/components/settings/setting-list";
import { Page } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { NOTIFICATION_KINDS } from "@/engine/notifications/notification";
import { pushSetting } from "@/engine/settings/notifications";
import { pageCaller } from "@/lib/http/page-caller";
import { listDevices } from "@/lib/notifications/devices";
import { listSettings } from "@/lib/settings/settings";
import { readTimeZone } from "@/lib/settings/time-zone";

export const metadata = { title: "Notification settings" };

export default async function PushSettingsPage() {
  const caller = await pageCaller();
  const [push, settings, zone] = await Promise.all([
    listDevices(caller),
    listSettings(caller),
    readTimeZone(caller),
  ]);
  return (
    <Page title="Notification settings" back={{ href: "/inbox", label: "Inbox" }}>
      <Section
        title="Devices"
        description="A push passes through the browser maker's service, which cannot read it."
      >
        <DeviceList {...push} zone={zone} />
      </Section>
      <Section title="When" anchor="when">
        <SettingList settings={settings} names={["timeZone", "quietHours", "quietFrom", "quietUntil"]} />
      </Section>
      <Section title="What is pushed" description="The inbox gets everything, whatever you choose here.">
        <SettingList settings={settings} names={NOTIFICATION_KINDS.map(pushSetting)} />
      </Section>
    </Page>
  );
}
