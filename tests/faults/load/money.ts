import { signedEvent } from "../../stand-ins/stripe";
import { wasTaken } from "./client";
import { MICROS } from "./people";

const LIMIT_STEP_MICROS = 2 * MICROS;

/** Pays at Stripe, whose events then come out of order, each twice. */
export async function buyCredits({ client, dice, records, person, stripe }) {
  const reply = await client.insist("/api/stripe/checkout", { json: { item: "credits_10" } });
  // A member has one open checkout, which another of their lanes may just have paid.
  if (!wasTaken(reply, 409, 429) || stripe.get(reply.json?.id)?.status !== "open") return;
  person.fundsMicros += (stripe.pay(reply.json.id).amount * MICROS) / 100;
  const events = stripe.takeEvents();
  for (const event of dice.shuffled([...events, ...events])) {
    const deliver = () =>
      client.attempt("/api/stripe/webhook", { ...signedEvent(event, stripe.endpoint().secret), token: null });
    wasTaken(await client.until(deliver));
    records.webhooks += 1;
  }
}

export async function raiseLimit({ client, person }) {
  person.limitMicros += LIMIT_STEP_MICROS;
  const json = { monthlyUsd: person.limitMicros / MICROS };
  wasTaken(await client.insist("/api/budget", { method: "PUT", json }));
}
