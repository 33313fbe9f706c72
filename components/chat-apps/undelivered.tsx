"use client";

import Link from "next/link";
import { useRouter } from "next/navigation";
import { dismissLetterAction, retryLetterAction } from "@/app/(app)/account/chat-apps/actions";
import { Rows } from "@/components/account/rows";
import { useAction } from "@/components/browser/use-action";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/section";
import { Moment } from "@/components/why/moment";
import { SURFACE_NAMES } from "@/engine/surfaces/surface";
import type { FailedLetterView, SurfacesView } from "@/engine/surfaces/views";
import { counted } from "@/engine/text/counted";

const KINDS: Record<FailedLetterView["kind"], string> = {
  answer: "An answer",
  approval: "A request for approval",
  notification: "A notification",
  note: "A note from a0p",
};

function Letter({ id, surface, kind, href, problem, at }: FailedLetterView) {
  const router = useRouter();
  const retrying = useAction();
  const dismissing = useAction();
  return (
    <li className="wrap-anywhere px-4 py-3">
      <p className="font-medium text-[0.9375rem]">
        {KINDS[kind]}, to {SURFACE_NAMES[surface]}
      </p>
      <p className="text-muted-foreground text-sm">
        <Moment at={at} /> · {problem}
      </p>
      <div className="mt-2 flex flex-wrap gap-2">
        <Button
          variant="secondary"
          size="sm"
          pending={retrying.pending}
          onClick={() => retrying.run(retryLetterAction({ id }), router.refresh)}
        >
          Try again
        </Button>
        <Button
          variant="outline"
          size="sm"
          pending={dismissing.pending}
          onClick={() => dismissing.run(dismissLetterAction({ id }), router.refresh)}
        >
          Dismiss
        </Button>
        {href && (
          <Button asChild variant="link" size="sm">
            <Link href={href} prefetch={false}>
              Read it here
            </Link>
          </Button>
        )}
      </div>
    </li>
  );
}

export function Undelivered({ failed, waiting }: Pick<SurfacesView, "failed" | "waiting">) {
  if (failed.length === 0 && waiting === 0) return null;
  return (
    <Section
      title="Not delivered"
      description={waiting > 0 && `Still on the way: ${counted(waiting, "message")}.`}
    >
      {failed.length > 0 && (
        <Rows>
          {failed.map((letter) => (
            <Letter key={letter.id} {...letter} />
          ))}
        </Rows>
      )}
    </Section>
  );
}
