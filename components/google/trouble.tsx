import { CloudOff, Plug } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { ConnectButton } from "@/components/connections/connect-button";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";
import { isNotConnected } from "@/engine/connections/not-connected";
import { isAppError } from "@/engine/errors";
import { TryAgain } from "./try-again";

interface Home {
  label: string;
  href: string;
  /** The page that lists it. */
  parent: { label: string; href: string };
}

/** What `draw` gives, or a page that says why Google would not, and what to do about it. */
export async function orTrouble(home: Home, draw: () => Promise<ReactNode>): Promise<ReactNode> {
  try {
    return await draw();
  } catch (error) {
    if (!isAppError(error)) throw error;
    return (
      <Page title={home.label} back={home.parent}>
        {isNotConnected(error) ? (
          <EmptyState icon={Plug} title="This needs your Google account" description={error.message}>
            <ConnectButton need={error.connect} />
          </EmptyState>
        ) : (
          <EmptyState
            icon={CloudOff}
            title="That cannot be shown"
            description={error.message}
            className="wrap-anywhere"
          >
            <TryAgain />
            <Button asChild variant="secondary">
              <Link href={home.href} prefetch={false}>
                Back to {home.label}
              </Link>
            </Button>
          </EmptyState>
        )}
      </Page>
    );
  }
}
