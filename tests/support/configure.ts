export async function setSettings(app, json, token = undefined) {
  const response = await app.api("/api/settings", { method: "PATCH", json, token });
  if (!response.ok) throw new Error(await response.text());
}

/** Points a slot at a stand-in, under the slot's key as its model's name. */
export async function addSlot(app, slot, { url, env }, fields = {}) {
  const apiKey = env.A0P_MODEL_API_KEY;
  const json = {
    provider: "openai-compatible",
    model: slot,
    label: slot,
    baseUrl: url,
    apiKey,
    contextWindow: 200_000,
  };
  const price = { input: 1, output: 2 };
  const response = await app.api(`/api/agent/slots/${slot}`, {
    method: "PATCH",
    json: { ...json, price, ...fields },
  });
  if (!response.ok) throw new Error(await response.text());
}
