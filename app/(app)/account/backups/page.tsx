import { Backups } from "@/components/backups/backups";
import { Alert } from "@/components/ui/alert";
import { Page } from "@/components/ui/page";
import { describeBackups } from "@/lib/backup/plan";
import { pageOwner } from "@/lib/http/page-caller";

export const metadata = { title: "Backups" };

export default async function BackupsPage() {
  const view = await describeBackups(await pageOwner());
  return (
    <Page
      title="Backups"
      description="Each is one encrypted file with everybody's conversations, files and secrets."
      back={{ href: "/account", label: "Account" }}
    >
      {view.available ? (
        <Backups drawn={view} />
      ) : (
        <Alert>
          A serverless host has no disk to keep backups on. Schedule <code>a0p backup</code> on a machine of
          yours, with this host's database, Blob token and secret.
        </Alert>
      )}
    </Page>
  );
}
