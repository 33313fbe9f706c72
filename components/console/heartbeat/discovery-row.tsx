"use client";

import Link from "next/link";
import { useRouter } from "next/navigation";
import { dismissDiscoveryAction, openDiscoveryAction } from "@/app/(app)/console/heartbeat/actions";
import { Day } from "@/components/account/day";
import { useAction } from "@/components/browser/use-action";
import { Button } from "@/components/ui/button";
import type { Discovery } from "@/engine/heartbeat/discovery";

export function DiscoveryRow({ discovery }: { discovery: Discovery }) {
  const { id, title, summary, url, topic, aboutId, createdAt } = discovery;
  const router = useRouter();
  const [opening, dismissing] = [useAction(), useAction()];
  const open = () =>
    opening.run(openDiscoveryAction({ id }), ({ conversationId }) => router.push(`/c/${conversationId}`));
  return (
    <li className="wrap-anywhere flex flex-col gap-1 px-4 py-3">
      <p dir="auto" className="font-medium text-[0.9375rem]">
        {title}
      </p>
      <p dir="auto" className="whitespace-pre-line text-sm">
        {summary}
      </p>
      <p className="text-muted-foreground text-sm">
        {aboutId && (
          <>
            <Link
              href={`/c/${aboutId}`}
              prefetch={false}
              className="text-primary underline underline-offset-4"
            >
              Read it
            </Link>
            {" · "}
          </>
        )}
        {url && `${new URL(url).host} · `}
        {topic && <bdi>{`${topic} · `}</bdi>}
        <Day date={new Date(createdAt)} />
      </p>
      <div className="mt-1.5 flex gap-2">
        <Button
          size="sm"
          variant="secondary"
          aria-label={`Start a conversation on ${title}`}
          pending={opening.pending}
          onClick={open}
        >
          Start a conversation
        </Button>
        <Button
          size="sm"
          variant="ghost"
          aria-label={`Dismiss ${title}`}
          pending={dismissing.pending}
          onClick={() => dismissing.run(dismissDiscoveryAction({ id }), router.refresh)}
        >
          Dismiss
        </Button>
      </div>
    </li>
  );
}
