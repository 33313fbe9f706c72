import { InboxLinks } from "@/components/notifications/inbox-links";
import { InboxList } from "@/components/notifications/inbox-list";
import { BACK_TO_CHAT, Page } from "@/components/ui/page";
import { pageCaller } from "@/lib/http/page-caller";
import { listInbox } from "@/lib/notifications/inbox";
import { readTimeZone } from "@/lib/settings/time-zone";

export const metadata = { title: "Inbox" };

const PER_PAGE = 50;

export default async function InboxPage({ searchParams }: { searchParams: Promise<{ before?: unknown }> }) {
  const caller = await pageCaller();
  const asked = (await searchParams).before;
  const before = typeof asked === "string" && /^[\w-]{1,64}$/.test(asked) ? asked : undefined;
  const [{ notifications, unread }, zone] = await Promise.all([
    listInbox(caller, { before, limit: PER_PAGE + 1 }),
    readTimeZone(caller),
  ]);
  const shown = notifications.slice(0, PER_PAGE);
  const older = notifications.length > PER_PAGE ? `/inbox?before=${shown.at(-1)?.id}` : undefined;
  return (
    <Page title="Inbox" back={before ? { href: "/inbox", label: "Newest" } : BACK_TO_CHAT}>
      <InboxLinks />
      <InboxList notifications={shown} {...{ unread, zone, older }} />
    </Page>
  );
}
