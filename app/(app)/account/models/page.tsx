import { SlotList } from "@/components/models/slot-list";
import { Page } from "@/components/ui/page";
import { pageCaller } from "@/lib/http/page-caller";
import { listProviders } from "@/lib/providers/catalog";
import { listSlots } from "@/lib/providers/slots";

export const metadata = { title: "Models" };

export default async function ModelsPage() {
  const slots = await listSlots(await pageCaller());
  return (
    <Page
      title="Models"
      description="Each slot holds one model and its key. Choose between them under the message box."
      back={{ href: "/account", label: "Account" }}
    >
      <SlotList slots={slots} providers={listProviders()} />
    </Page>
  );
}
