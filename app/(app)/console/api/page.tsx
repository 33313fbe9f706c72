import Link from "next/link";
import { ApiReference } from "@/components/api-reference/api-reference";
import { ConsolePage } from "@/components/console/console-page";
import { consoleMetadata } from "@/components/console/tabs";
import { pageCaller } from "@/lib/http/page-caller";

export const metadata = consoleMetadata("api");

export default async function ApiTab() {
  await pageCaller();
  return (
    <ConsolePage tab="api">
      <p className="px-1 text-muted-foreground text-sm">
        To call a route, make a token on the{" "}
        <Link href="/console/keys" className="text-primary underline underline-offset-4">
          Keys
        </Link>{" "}
        tab. A client for OpenAI's API works with this server's <code>/v1</code> and the model{" "}
        <code>a0p</code>.
      </p>
      <ApiReference />
    </ConsolePage>
  );
}
