import { AuditLog } from "@/components/audit/audit-log";
import { EVENTS_PER_PAGE } from "@/components/audit/page-size";
import { VerifyChain } from "@/components/audit/verify-chain";
import { Page } from "@/components/ui/page";
import { listAuditLog } from "@/lib/audit/audit-log";
import { pageCaller } from "@/lib/http/page-caller";

export const metadata = { title: "Audit log" };

export default async function AuditPage() {
  const links = await listAuditLog(await pageCaller(), { limit: EVENTS_PER_PAGE });
  return (
    <Page
      title="Audit log"
      description="Everything that you and the agent did. Each event is chained to the one before it, so a change or a gap shows."
      back={{ href: "/account", label: "Account" }}
    >
      <VerifyChain />
      <AuditLog initial={links} />
    </Page>
  );
}
