import { notFound } from "next/navigation";
import { Day } from "@/components/account/day";
import { MemberAccess } from "@/components/admin/member-access";
import { MemberGifts } from "@/components/admin/member-gifts";
import { MemberTerms } from "@/components/admin/member-terms";
import { Stats } from "@/components/console/charts/stats";
import { formatUsd } from "@/components/spend/format";
import { Alert } from "@/components/ui/alert";
import { Page } from "@/components/ui/page";
import { unless } from "@/engine/errors";
import { readMember } from "@/lib/admin/members";
import { idParams } from "@/lib/http/common-schemas";
import { pageOwner } from "@/lib/http/page-caller";
import { listSettings } from "@/lib/settings/settings";

export const metadata = { title: "Member" };

export default async function MemberPage({ params }: { params: Promise<unknown> }) {
  const owner = await pageOwner();
  const [member, settings] = await Promise.all([
    params
      .then((given) => readMember(owner, idParams.safeParse(given).data?.id ?? ""))
      .catch(unless("not_found", "conflict")),
    listSettings(owner),
  ]);
  if (!member) notFound();
  return (
    <Page title={member.email} back={{ href: "/account/admin", label: "Admin" }}>
      {member.suspended && (
        <Alert>This account is suspended. Nothing of it runs, and nothing has been deleted.</Alert>
      )}
      <Stats
        stats={[
          { label: "Cost this month", value: formatUsd(member.costUsd), detail: "On your keys" },
          {
            label: "Joined",
            value: <Day date={new Date(member.createdAt)} />,
            detail: member.hasSecondFactor ? "Has a second factor" : "No second factor",
          },
        ]}
      />
      {owner.runtime.config.billing && <MemberGifts member={member} />}
      <MemberTerms member={member} rules={settings.filter(({ page }) => page === "members")} />
      <MemberAccess member={member} />
    </Page>
  );
}
