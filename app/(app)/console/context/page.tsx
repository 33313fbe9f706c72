import { Cpu } from "lucide-react";
import Link from "next/link";
import { ConsolePage } from "@/components/console/console-page";
import { DeclaredTools } from "@/components/console/context/declared-tools";
import { consoleMetadata } from "@/components/console/tabs";
import { SettingList } from "@/components/settings/setting-list";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Section } from "@/components/ui/section";
import { formatCount } from "@/components/why/format";
import { PromptBar } from "@/components/why/prompt-bar";
import { readFirstPrompt } from "@/lib/console/first-prompt";
import { pageCaller } from "@/lib/http/page-caller";
import { listSettings } from "@/lib/settings/settings";

export const metadata = consoleMetadata("context");

const TEXT = "wrap-anywhere whitespace-pre-wrap text-sm leading-relaxed";

export default async function ContextTab() {
  const caller = await pageCaller();
  const [prompt, settings] = await Promise.all([readFirstPrompt(caller), listSettings(caller)]);
  return (
    <ConsolePage tab="context">
      {prompt ? (
        <Section
          title={`About ${formatCount(prompt.tokens)} tokens`}
          description={`Sent with every call to ${prompt.model}, whose window holds ${formatCount(prompt.window)}. A project and pinned rules add their own.`}
        >
          <Card>
            <PromptBar sizes={prompt.sizes} />
          </Card>
        </Section>
      ) : (
        <EmptyState
          icon={Cpu}
          title="No model yet"
          description="A prompt is fitted to its model. Add one under Keys."
        />
      )}
      <SettingList settings={settings} names={["instructions"]} />
      {prompt && (
        <>
          <Section title="Word for word" description="As a new conversation would begin now.">
            <Card className="divide-y p-0 *:p-4">
              <p className={TEXT}>{prompt.system}</p>
              {prompt.opening && <p className={TEXT}>{prompt.opening}</p>}
            </Card>
          </Section>
          <Section
            title="Tools that it is told of"
            description={`It finds the other ${prompt.undeclaredTools} by searching, when it needs them.`}
          >
            <DeclaredTools tools={prompt.tools} />
          </Section>
        </>
      )}
      <Section title="When a conversation grows long">
        <SettingList settings={settings} names={["utilitySlot", "answerTokens", "protectedTools"]} />
      </Section>
      <Section
        title="API keys"
        description="No key is ever part of a prompt."
        action={
          <Button asChild variant="secondary" size="sm">
            <Link href="/console/keys">Open Keys</Link>
          </Button>
        }
      >
        {null}
      </Section>
    </ConsolePage>
  );
}
