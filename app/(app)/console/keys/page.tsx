import { ApiTokens } from "@/components/account/api-tokens";
import { ConsolePage } from "@/components/console/console-page";
import { consoleMetadata } from "@/components/console/tabs";
import { SlotList } from "@/components/models/slot-list";
import { Section } from "@/components/ui/section";
import { listTokens } from "@/lib/auth/api-tokens";
import { pageCaller } from "@/lib/http/page-caller";
import { listProviders } from "@/lib/providers/catalog";
import { listSlots } from "@/lib/providers/slots";

export const metadata = consoleMetadata("keys");

export default async function KeysTab() {
  const caller = await pageCaller();
  const [slots, tokens] = await Promise.all([listSlots(caller), listTokens(caller)]);
  return (
    <ConsolePage tab="keys">
      <Section
        title="Models"
        description="A key is stored encrypted, is never shown again, and goes only to its own host."
      >
        <SlotList slots={slots} providers={listProviders()} />
      </Section>
      <ApiTokens tokens={tokens} />
    </ConsolePage>
  );
}
