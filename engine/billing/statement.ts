import type { Item } from "./catalogue";

/** All that Stripe knows of one customer at one moment. Times are in milliseconds, and amounts in micro-dollars. */
export interface Statement {
  checkouts: Checkout[];
  payments: Payment[];
  subscriptions: Subscription[];
}

export interface Checkout {
  id: string;
  item: Item;
  /** `clearing`: the buyer has finished, and the money has neither come nor failed. */
  state: "open" | "clearing" | "over";
  url: string | null;
  createdAt: number;
  expiresAt: number;
}

/** A charge that succeeded. */
export interface Payment {
  id: string;
  /** Null if it was not sold by a0p, as for an invoice written by hand. */
  item: Item | null;
  paidAt: number;
  paid: number;
  refunded: number;
  /** In disputes that are open. With `refunded` and `lost`, it is never more than `paid`. */
  disputed: number;
  lost: number;
}

export interface Subscription {
  id: string;
  /** Stripe's own word, of which there will be new ones. */
  status: string;
  periodEnd: number;
  /** When a cancellation takes effect. */
  cancelAt: number | null;
  /** Its paid invoices. One that a trial or a coupon covered has no payments. */
  paidPeriods: { end: number; paymentIds: string[] }[];
  hasOpenInvoice: boolean;
}

export const keptOf = ({ paid, refunded, disputed, lost }: Payment) => paid - refunded - disputed - lost;
