import { ConsolePage } from "@/components/console/console-page";
import { ItemList } from "@/components/console/places/item-list";
import { PlacePicker } from "@/components/console/places/place-picker";
import { Profiles } from "@/components/console/places/profiles";
import { PurposeForm } from "@/components/console/places/purpose-form";
import { consoleMetadata } from "@/components/console/tabs";
import { Alert } from "@/components/ui/alert";
import { Section } from "@/components/ui/section";
import { unless } from "@/engine/errors";
import { PURPOSE_REF } from "@/engine/resolver/binding";
import { allOf } from "@/engine/resolver/resolution";
import { JOBS, type Layer, layerOf, type ScopeKey, WEB } from "@/engine/resolver/scope";
import { pageCaller } from "@/lib/http/page-caller";
import { listPlaces } from "@/lib/resolver/places";
import { previewPlace } from "@/lib/resolver/preview";
import { listProfiles } from "@/lib/resolver/profiles";
import { previewQuery } from "@/lib/resolver/schemas";

export const metadata = consoleMetadata("places");

const REACH: Partial<Record<Layer, string>> = {
  category: "It holds in every channel here, also in one that somebody adds or moves in later.",
  thread: "It holds in this thread alone.",
};

export default async function PlacesTab({ searchParams }: { searchParams: Promise<unknown> }) {
  const caller = await pageCaller();
  const asked = previewQuery.safeParse(await searchParams).data?.scope ?? WEB;
  const [found, places, profiles] = await Promise.all([
    previewPlace(caller, asked).catch(unless("not_found")),
    listPlaces(caller),
    listProfiles(caller),
  ]);
  const preview = found ?? (await previewPlace(caller, WEB));
  const { scope, label, purpose } = preview;
  const context = allOf(preview.effective_context);
  const inherited = context.find(
    (item) => item.ref === PURPOSE_REF && item.permitted && item.scope !== scope,
  );
  const widerLabel = preview.scope_layers.find((layer) => layer.scope === inherited?.scope)?.label;
  return (
    <ConsolePage tab="places">
      {!found && <Alert>That place does not exist any more, so this is what applies on the web.</Alert>}
      <PlacePicker places={places} current={{ scope, label }} wider={preview.scope_layers.slice(0, -1)} />
      {preview.in_room && (
        <Section
          title="Others read along here"
          description={`Whatever you turn on below can end up in an answer that they see. ${REACH[layerOf(scope as ScopeKey)] ?? ""}`}
        >
          {preview.routing_status === "unmapped" && (
            <Alert>
              You have not said what this place is for, so the agent asks in each new conversation.
            </Alert>
          )}
          <PurposeForm
            key={`${scope} ${purpose}`}
            scope={scope}
            purpose={purpose ?? ""}
            inheritedFrom={widerLabel}
          />
        </Section>
      )}
      <Section title="What the agent is told">
        <ItemList
          key={scope}
          scope={scope}
          items={context.filter(({ kind }) => kind === "runtime_core" || kind === "private_context")}
        />
      </Section>
      <Profiles key={scope} scope={scope} profiles={profiles} items={context} />
      <Section title="Skills">
        <ItemList key={scope} scope={scope} items={allOf(preview.effective_skills)} />
      </Section>
      <Section
        title="What it can do"
        description={scope === JOBS ? "A job that names its tools has only those among them." : undefined}
      >
        <ItemList key={scope} scope={scope} items={allOf(preview.effective_capabilities)} />
      </Section>
    </ConsolePage>
  );
}
