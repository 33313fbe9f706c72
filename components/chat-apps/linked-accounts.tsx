"use client";

import { Link2, Plus } from "lucide-react";
import { useState } from "react";
import { createLinkCodeAction, unlinkAccountAction } from "@/app/(app)/account/chat-apps/actions";
import { RemoveButton } from "@/components/account/remove-button";
import { Row, Rows } from "@/components/account/rows";
import { useAction } from "@/components/browser/use-action";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Section } from "@/components/ui/section";
import { Sheet } from "@/components/ui/sheet";
import { Moment } from "@/components/why/moment";
import { SURFACE_NAMES } from "@/engine/surfaces/surface";
import type { BotView, LinkView } from "@/engine/surfaces/views";
import { LinkCode } from "./link-code";

export function LinkedAccounts({ links, bots }: { links: LinkView[]; bots: BotView[] }) {
  const { pending, run } = useAction();
  const [offer, setOffer] = useState<{ code: string; expiresAt: string; before: string[] }>();
  const hasBot = bots.some(({ state }) => state !== "off");
  const made = offer && links.find(({ id }) => !offer.before.includes(id));
  const getCode = () =>
    run(createLinkCodeAction({}), (code) => setOffer({ ...code, before: links.map(({ id }) => id) }));

  return (
    <Section title="Your accounts" description="A bot answers only accounts that are linked.">
      <Rows>
        {links.length === 0 && (
          <li>
            <EmptyState
              icon={Link2}
              title="None is linked"
              description={
                hasBot ? "Get a code, and send it to the bot." : "You can link one once a bot is set up."
              }
            />
          </li>
        )}
        {links.map(({ id, surface, name, usedAt }) => (
          <Row
            key={id}
            title={name}
            detail={
              <>
                {SURFACE_NAMES[surface]} · last used <Moment at={usedAt} />
              </>
            }
          >
            <RemoveButton
              verb="Unlink"
              name={`${name} on ${SURFACE_NAMES[surface]}`}
              consequence="The bot no longer answers that account, or writes to it. Your conversations stay."
              remove={() => unlinkAccountAction({ id })}
            />
          </Row>
        ))}
      </Rows>
      {hasBot && (
        <Button
          variant={links.length ? "outline" : "default"}
          className="sm:self-start"
          pending={pending}
          onClick={getCode}
        >
          <Plus aria-hidden />
          Link an account
        </Button>
      )}
      {offer && (
        <Sheet open onOpenChange={() => setOffer(undefined)} title="Link an account">
          {made ? (
            <Alert variant="success">
              <bdi>{made.name}</bdi> is linked. Write to the bot in {SURFACE_NAMES[made.surface]} as you would
              here.
            </Alert>
          ) : (
            <LinkCode
              key={offer.code}
              code={offer.code}
              expiresAt={offer.expiresAt}
              bots={bots}
              onRenew={getCode}
            />
          )}
        </Sheet>
      )}
    </Section>
  );
}
