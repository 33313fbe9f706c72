import { ChartColumn } from "lucide-react";
import { LinkRows } from "@/components/account/link-rows";
import { Invitations } from "@/components/admin/invitations";
import { People } from "@/components/admin/people";
import { StrangersCost } from "@/components/admin/strangers-cost";
import { SettingList } from "@/components/settings/setting-list";
import { Page } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { countMembers, listMembers } from "@/lib/admin/members";
import { memberQuery } from "@/lib/admin/schemas";
import { listInvitations } from "@/lib/auth/invitations";
import { signUpMode } from "@/lib/auth/sign-up-mode";
import { pageOwner } from "@/lib/http/page-caller";
import { listSettings } from "@/lib/settings/settings";

export const metadata = { title: "Admin" };

const PEOPLE_A_PAGE = 20;
const REVENUE = {
  href: "/account/admin/revenue",
  Icon: ChartColumn,
  title: "Revenue and cost",
  detail: "By month and by person",
};

export default async function AdminPage({ searchParams }: { searchParams: Promise<unknown> }) {
  const owner = await pageOwner();
  const { q, suspended, after } = memberQuery.safeParse(await searchParams).data ?? {};
  const query = { q, suspended, after };
  const [people, total, invitations, settings, mode] = await Promise.all([
    listMembers(owner, { ...query, order: "newest", limit: PEOPLE_A_PAGE }),
    countMembers(owner),
    listInvitations(owner),
    listSettings(owner),
    signUpMode(owner.runtime),
  ]);
  return (
    <Page
      title="Admin"
      description="Members share your models. Their conversations and files are never shown here."
      back={{ href: "/account", label: "Account" }}
    >
      <LinkRows links={[REVENUE]} />
      <People {...people} {...{ total, query }} />
      <Invitations invitations={invitations} />
      <Section title="Sign-up">
        <SettingList settings={settings} page="signUp" />
        {mode !== "closed" && (
          <StrangersCost {...{ mode, settings }} isBilled={Boolean(owner.runtime.config.billing)} />
        )}
      </Section>
      <Section title="All members" description="A member's own page can set any of these for them alone.">
        <SettingList settings={settings} page="members" />
      </Section>
    </Page>
  );
}
