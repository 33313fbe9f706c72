import { HookFormat } from "@/components/hooks/hook-format";
import { HookList } from "@/components/hooks/hook-list";
import { Page } from "@/components/ui/page";
import { listHooks } from "@/lib/hooks/hooks";
import { pageCaller } from "@/lib/http/page-caller";
import { TOOLS } from "@/lib/tools/registry";

export const metadata = { title: "Hooks" };

export default async function HooksPage() {
  const hooks = await listHooks(await pageCaller());
  return (
    <Page
      title="Hooks"
      description="A hook is a web address of yours that a0p asks at set points in a turn. It can allow, block or amend the step."
      back={{ href: "/account", label: "Account" }}
    >
      <HookList hooks={hooks} toolNames={TOOLS.map(({ name }) => name)} />
      <HookFormat />
    </Page>
  );
}
