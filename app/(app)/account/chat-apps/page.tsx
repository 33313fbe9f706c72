import { headers } from "next/headers";
import Link from "next/link";
import { Rows } from "@/components/account/rows";
import { BotRow } from "@/components/chat-apps/bot-row";
import { LinkedAccounts } from "@/components/chat-apps/linked-accounts";
import { Undelivered } from "@/components/chat-apps/undelivered";
import { AutoRefresh } from "@/components/console/auto-refresh";
import { SettingList } from "@/components/settings/setting-list";
import { Page } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { SURFACE_LIMITS } from "@/engine/surfaces/surface";
import { publicOrigin } from "@/lib/auth/origin";
import { pageCaller } from "@/lib/http/page-caller";
import { listSettings } from "@/lib/settings/settings";
import { describeSurfaces } from "@/lib/surfaces/describe-surfaces";

export const metadata = { title: "Chat apps" };

export default async function ChatAppsPage() {
  const caller = await pageCaller();
  const [{ bots, links, waiting, failed }, settings] = await Promise.all([
    describeSurfaces(caller, publicOrigin(caller.runtime.config.env, await headers())),
    listSettings(caller),
  ]);
  const isBusy = waiting > 0 || bots.some(({ state }) => state === "connecting");
  return (
    <Page
      title="Chat apps"
      description={`Talk to your agent where you already chat. Your direct messages are one conversation, in every app and here, until ${SURFACE_LIMITS.bridgeHours} hours pass in silence.`}
      back={{ href: "/account", label: "Account" }}
    >
      <AutoRefresh seconds={isBusy ? 2 : 5} />
      <Section title="Bots" description="One for each app, which everybody on this a0p shares.">
        <Rows>
          {bots.map((bot) => (
            <BotRow key={bot.surface} bot={bot} />
          ))}
        </Rows>
      </Section>
      <LinkedAccounts links={links} bots={bots} />
      {links.length > 0 && (
        <p className="px-1 text-muted-foreground text-sm">
          In a group, mention the bot. Your memory, files and connections stay out of it, unless you turn them
          on for that group under{" "}
          <Link href="/console/places" prefetch={false} className="text-primary underline">
            Console → Places
          </Link>
          .
        </p>
      )}
      <Undelivered failed={failed} waiting={waiting} />
      {links.length > 0 && (
        <Section
          title="When the agent writes first"
          description="An answer goes where you asked, and what is urgent goes to every app. Choose where the rest goes."
        >
          <SettingList settings={settings} page="chatApps" />
        </Section>
      )}
    </Page>
  );
}
