import { Rows } from "@/components/account/rows";
import { AutoRefresh } from "@/components/console/auto-refresh";
import { Downloads } from "@/components/console/export/downloads";
import { ScanButton } from "@/components/console/transcripts/scan-button";
import { HISTORY_DOWNLOADS } from "@/components/history/history-downloads";
import { ImportForm } from "@/components/history/import-form";
import { ImportRow } from "@/components/history/import-row";
import { Page } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { ALL_IMPORTS } from "@/engine/transcripts/slug";
import { pageCaller } from "@/lib/http/page-caller";
import { listImports } from "@/lib/import/imports";

export const metadata = { title: "Import and export" };

const IMPORTS_SHOWN = 20;

export default async function HistoryPage() {
  const imports = await listImports(await pageCaller(), IMPORTS_SHOWN);
  return (
    <Page
      title={metadata.title}
      description="Imported conversations can be searched and continued, like any other."
      back={{ href: "/account", label: "Account" }}
    >
      {imports.some(({ status }) => status === "running") && <AutoRefresh seconds={1} />}
      <Section
        title="Import"
        action={
          imports.length > 0 && (
            <ScanButton slug={ALL_IMPORTS.slug} label="Scan imports" variant="outline" opens />
          )
        }
      >
        <ImportForm />
        {imports.length > 0 && (
          <Rows>
            {imports.map((view) => (
              <ImportRow key={view.id} view={view} />
            ))}
          </Rows>
        )}
      </Section>
      <Section title="Export" description="Private conversations are in them. Your keys and tokens are not.">
        <Downloads files={HISTORY_DOWNLOADS} />
      </Section>
    </Page>
  );
}
