"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { useVisibleInterval } from "@/components/browser/use-visible-interval";
import { Alert } from "@/components/ui/alert";
import type { BillingView } from "@/engine/billing/billing-view";

const LOOK_EVERY_MS = 1500;
const LOOKS = 60;

interface BackFromStripeProps {
  billing: BillingView;
  /** How many payments there are once the one just made is confirmed. Absent on the way back from the portal. */
  awaitedPayment: number | undefined;
}

/** A browser is usually back before Stripe's event has come, so the page keeps looking for a while. */
export function BackFromStripe({ billing, awaitedPayment }: BackFromStripeProps) {
  const router = useRouter();
  const [looks, setLooks] = useState(0);
  const isConfirmed = awaitedPayment !== undefined && billing.paymentCount >= awaitedPayment;
  useVisibleInterval(LOOK_EVERY_MS, async () => {
    if (isConfirmed || looks >= LOOKS) return;
    setLooks(looks + 1);
    router.refresh();
  });
  if (isConfirmed) return <Alert variant="success">Your payment has come. Thank you.</Alert>;
  if (awaitedPayment === undefined || billing.clearing.length > 0) return null;
  return (
    <Alert>
      {looks < LOOKS
        ? "Waiting for Stripe to confirm your payment…"
        : "Stripe has not confirmed a payment yet. If you paid, do not pay again: it shows here within the hour."}
    </Alert>
  );
}
