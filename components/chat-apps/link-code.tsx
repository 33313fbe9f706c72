import { useRouter } from "next/navigation";
import { useState } from "react";
import { isReachable } from "@/components/browser/is-reachable";
import { useVisibleInterval } from "@/components/browser/use-visible-interval";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Moment } from "@/components/why/moment";
import { SURFACE_LIMITS, SURFACE_NAMES } from "@/engine/surfaces/surface";
import type { BotView } from "@/engine/surfaces/views";
import { CopyLine } from "./copy-line";
import { OutsideLink } from "./outside-link";
import { QrCode } from "./qr-code";

const LOOK_MS = 1500;

interface LinkCodeProps {
  code: string;
  expiresAt: string;
  bots: BotView[];
  onRenew(): void;
}

export function LinkCode({ code, expiresAt, bots, onRenew }: LinkCodeProps) {
  const router = useRouter();
  // By the time that has passed, since this device's clock may be wrong.
  const [shownAt] = useState(Date.now);
  const [expired, setExpired] = useState(false);
  useVisibleInterval(LOOK_MS, async () => {
    setExpired(Date.now() - shownAt > SURFACE_LIMITS.linkCodeMinutes * 60_000);
    if (!expired && (await isReachable())) router.refresh();
  });

  if (expired) {
    return (
      <div className="flex flex-col gap-4">
        <Alert>The code has expired.</Alert>
        <Button onClick={onRenew}>Get a new code</Button>
      </div>
    );
  }
  const chats = bots.flatMap(({ surface, identity }) => {
    const href = identity?.chatUrl;
    return href ? { surface, href: surface === "telegram" ? `${href}?start=${code}` : href } : [];
  });
  const deepLink = chats.find(({ surface }) => surface === "telegram")?.href;
  return (
    <div className="flex flex-col gap-4 text-sm">
      <p>
        Send this to the bot in a direct message. Whoever sends it can use your agent, so keep it to yourself.
      </p>
      <CopyLine text={`/start ${code}`} label="Copy the command" />
      <p className="-mt-2 text-muted-foreground">
        It works once, until <Moment at={expiresAt} />.
      </p>
      {chats.map(({ surface, href }) => (
        <Button key={surface} asChild variant={href === deepLink ? "default" : "secondary"}>
          <OutsideLink href={href}>
            {href === deepLink ? "Link in Telegram" : `Open ${SURFACE_NAMES[surface]}`}
          </OutsideLink>
        </Button>
      ))}
      {deepLink && (
        <figure className="flex flex-col items-center gap-2 text-muted-foreground">
          <QrCode text={deepLink} label="QR code that links Telegram" className="size-40 rounded-xl" />
          <figcaption>Or scan this with a phone that has Telegram.</figcaption>
        </figure>
      )}
    </div>
  );
}
