import { ApiReference } from "@/components/api-reference/api-reference";
import { Page } from "@/components/ui/page";
import { pageCaller } from "@/lib/http/page-caller";

export const metadata = { title: "API reference" };

export default async function ApiPage() {
  await pageCaller();
  return (
    <Page
      title="API reference"
      description="Every route of this server. To call one, make an API token under Account."
      back={{ href: "/account", label: "Account" }}
    >
      <ApiReference />
    </Page>
  );
}
