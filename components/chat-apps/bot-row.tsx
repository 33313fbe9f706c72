"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { removeBotAction } from "@/app/(app)/account/chat-apps/actions";
import { RemoveButton } from "@/components/account/remove-button";
import { Alert } from "@/components/ui/alert";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Sheet } from "@/components/ui/sheet";
import { Moment } from "@/components/why/moment";
import { SURFACE_NAMES } from "@/engine/surfaces/surface";
import type { BotView } from "@/engine/surfaces/views";
import { BotForm } from "./bot-form";
import { Incidents } from "./incidents";
import { OutsideLink } from "./outside-link";

const STATES = {
  off: { variant: "default", children: "Not set up" },
  connecting: { variant: "warning", children: "Connecting" },
  connected: { variant: "success", children: "Connected" },
  failed: { variant: "destructive", children: "Not working" },
} as const;

function About({ bot: { state, identity, setup } }: { bot: BotView }) {
  if (state === "off") return setup ? null : <p>The owner of this a0p can set it up.</p>;
  const variables = setup?.fields.filter(({ isSet }) => isSet).map(({ env }) => env);
  return (
    <>
      <p>
        <bdi>{identity?.name}</bdi>
        {setup?.mode === "webhook" && " · by webhook"}
        {setup?.heardAt && (
          <>
            {" · last message "}
            <Moment at={setup.heardAt} />
          </>
        )}
      </p>
      {setup?.source === "environment" && <p>The environment sets it: {variables?.join(", ")}.</p>}
    </>
  );
}

export function BotRow({ bot }: { bot: BotView }) {
  const { surface, state, problem, identity, setup } = bot;
  const app = SURFACE_NAMES[surface];
  const router = useRouter();
  const [editing, setEditing] = useState(false);
  const verb = state === "off" ? "Set up" : "Change";

  function saved() {
    setEditing(false);
    router.refresh();
  }

  return (
    <li aria-label={app} className="flex flex-col gap-2 px-4 py-3">
      <div className="flex min-h-11 items-center gap-3">
        <div className="wrap-anywhere min-w-0 flex-1 text-muted-foreground text-sm">
          <div className="flex items-center gap-2">
            <h3 className="font-medium text-[0.9375rem] text-foreground">{app}</h3>
            <Badge role="status" {...STATES[state]} />
          </div>
          <About bot={bot} />
        </div>
        {setup && (
          <Button variant="outline" size="sm" aria-label={`${verb} ${app}`} onClick={() => setEditing(true)}>
            {verb}
          </Button>
        )}
      </div>
      {problem && <Alert variant={state === "failed" ? "destructive" : "default"}>{problem}</Alert>}
      {setup && <Incidents incidents={setup.incidents} />}
      <div className="flex flex-wrap gap-2 empty:hidden">
        {identity?.inviteUrl && state !== "failed" && (
          <Button asChild variant="secondary" size="sm">
            <OutsideLink href={identity.inviteUrl}>
              Add to a {surface === "discord" ? "server" : "group"}
            </OutsideLink>
          </Button>
        )}
        {setup?.source === "saved" && (
          <RemoveButton
            verb="Remove"
            name={`${app}'s bot`}
            consequence="It stops answering, for everybody, and its token is erased. Conversations and linked accounts stay."
            remove={() => removeBotAction({ surface })}
          />
        )}
      </div>
      {editing && setup && (
        <Sheet open onOpenChange={setEditing} title={`${verb} ${app}`}>
          <BotForm {...{ surface, setup }} onSaved={saved} />
        </Sheet>
      )}
    </li>
  );
}
