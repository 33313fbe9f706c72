import type { ReactNode } from "react";
import { CopyButton } from "@/components/ui/copy-button";
import { slackManifest } from "@/engine/surfaces/slack-manifest";
import type { BotMode, Surface } from "@/engine/surfaces/surface";
import { OutsideLink } from "./outside-link";

interface StepsProps {
  mode: BotMode;
  webhookUrl: string;
}

const Telegram = () => (
  <>
    <li>
      Send <b>/newbot</b> to <OutsideLink href="https://t.me/BotFather">BotFather</OutsideLink>, and answer
      its two questions.
    </li>
    <li>
      For groups, send it <b>/setprivacy</b> and choose <b>Disable</b>, or the bot will not hear its name
      there.
    </li>
    <li>Paste the token that BotFather gave you below.</li>
  </>
);

const Slack = ({ mode, webhookUrl }: StepsProps) => (
  <>
    <li>
      At <OutsideLink href="https://api.slack.com/apps">Slack's app page</OutsideLink>, choose{" "}
      <b>Create New App</b>, then <b>From a manifest</b>, and paste this one.
      {mode === "webhook" && " Go on although Slack says that the address is not verified."}
      <CopyButton text={slackManifest({ mode, webhookUrl })} size="sm" className="mt-2 flex">
        Copy the manifest
      </CopyButton>
    </li>
    <li>
      Under <b>Basic Information</b>,{" "}
      {mode === "connect" ? (
        <>
          generate an <b>App-Level Token</b> with the scope connections:write.
        </>
      ) : (
        <>
          copy the <b>Signing Secret</b>.
        </>
      )}
    </li>
    <li>
      Under <b>OAuth & Permissions</b>, install the app, and copy the <b>Bot User OAuth Token</b>.
    </li>
    <li>Paste both below, and save.</li>
    {mode === "webhook" && (
      <li>
        Under <b>Event Subscriptions</b>, press <b>Retry</b> beside the address.
      </li>
    )}
  </>
);

const Discord = ({ mode }: StepsProps) => (
  <>
    <li>
      In{" "}
      <OutsideLink href="https://discord.com/developers/applications">Discord's developer portal</OutsideLink>
      , choose <b>New Application</b>.
    </li>
    <li>
      On its <b>Bot</b> page, turn on <b>Message Content Intent</b>, so that the agent can read threads.
    </li>
    <li>
      Press <b>Reset Token</b> there, paste the token below, and save.
    </li>
    <li>
      Press <b>Add to a server</b>, which then appears here. You can write to a bot only if you share a
      server.
      {mode === "webhook" && " By webhook, it hears only commands: write to it with /ask."}
    </li>
  </>
);

const STEPS: Record<Surface, (props: StepsProps) => ReactNode> = {
  telegram: Telegram,
  slack: Slack,
  discord: Discord,
};

export function Steps({ surface, ...props }: StepsProps & { surface: Surface }) {
  const OfApp = STEPS[surface];
  return (
    <ol className="list-decimal space-y-2.5 pl-5 text-sm marker:text-muted-foreground [&_a]:text-primary [&_a]:underline [&_b]:font-semibold">
      <OfApp {...props} />
      <li>
        Last, press <b>Link an account</b> on this page, so that the bot knows you.
      </li>
    </ol>
  );
}
