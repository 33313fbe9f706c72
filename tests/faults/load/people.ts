export const MICROS = 1e6;
const PLENTY_USD = 10_000;
const GIFT_USD = 1000;

/** Two have room. One lives at a monthly limit that rises in small steps, and one on the credits that they buy. */
const MEANS = [
  { limitUsd: PLENTY_USD, giftUsd: PLENTY_USD },
  { limitUsd: PLENTY_USD, giftUsd: PLENTY_USD },
  { limitUsd: 1, giftUsd: PLENTY_USD, capped: true },
  { limitUsd: PLENTY_USD, giftUsd: 0 },
];

/** `limitMicros` and `fundsMicros` are the most that a person has ever allowed or paid. */
export const newPeople = () =>
  MEANS.map(({ limitUsd, giftUsd, capped = false }, n) => ({
    ...{ name: `p${n}`, email: `p${n}@example.test`, id: "", token: "", capped },
    ...{ limitMicros: limitUsd * MICROS, giftMicros: giftUsd * MICROS, fundsMicros: giftUsd * MICROS },
    billedMicros: 0,
  }));

/** Gives each an account with a free plan that includes nothing, so that all they spend is credits. */
export async function enrol(server, people) {
  async function send(method, path, json, token = undefined) {
    const response = await server.api(path, { method, json, token });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response.json();
  }
  await send("PATCH", "/api/settings", { coreAllowanceUsd: 0 });
  for (const person of people) {
    const { id, token } = await send("POST", "/api/admin/users", { email: person.email });
    Object.assign(person, { id, token });
    await send("PUT", `/api/admin/users/${id}/plan`, { plan: "core" });
    for (let usd = 0; usd < person.giftMicros / MICROS; usd += GIFT_USD)
      await send("POST", `/api/admin/users/${id}/credits`, { usd: GIFT_USD });
    await send("PUT", "/api/budget", { monthlyUsd: person.limitMicros / MICROS }, token);
  }
}
