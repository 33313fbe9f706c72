import { sendLinkMail } from "@/lib/auth/link-mail";
import { actOnStripeEvents, reconcileDueCustomers } from "@/lib/billing/follow-stripe";
import { checkChains } from "@/lib/heartbeat/check-chains";
import { tickHeartbeats } from "@/lib/heartbeat/tick";
import { startOwedPushes } from "@/lib/notifications/send-pushes";
import { warnOfSpending } from "@/lib/notifications/warn-of-spending";
import { fireDueSchedules } from "@/lib/schedules/fire";
import { forwardNotifications } from "@/lib/surfaces/outbox/forward-notifications";
import type { Runtime } from "./runtime";

/** Looks for what is due at `now`. Every process calls it each second, so it must claim what it starts. */
export type Ticker = (runtime: Runtime, now: number) => Promise<void>;

/** By what the log calls them if they fail. */
export const TICKERS: Record<string, Ticker> = {
  "Starting due schedules": fireDueSchedules,
  "Acting on Stripe's events": actOnStripeEvents,
  "Reconciling with Stripe": reconcileDueCustomers,
  "Warning of spending": warnOfSpending,
  "Starting pushes": startOwedPushes,
  "Forwarding notifications to chat apps": forwardNotifications,
  "Ticking the heartbeats": tickHeartbeats,
  "Checking the audit chains": checkChains,
  "Sending sign-up and reset mail": sendLinkMail,
};
