"use client";

import { openPortalAction, startCheckoutAction } from "@/app/(app)/pricing/actions";
import { useAction } from "@/components/browser/use-action";
import { Button, type ButtonProps } from "@/components/ui/button";
import type { Item } from "@/engine/billing/catalogue";

/** Leads to the checkout for `item`, or without one to the customer portal. */
export function StripeButton({ item, ...props }: ButtonProps & { item?: Item }) {
  const { pending, run } = useAction();
  const leave = () =>
    run<{ url: string }>(item ? startCheckoutAction({ item }) : openPortalAction(), ({ url }) =>
      window.location.assign(url),
    );
  return <Button {...props} pending={pending} onClick={leave} />;
}
