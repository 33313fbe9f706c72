import { own, ownerOnly, theirs } from "../calls";

export function agentCases(first) {
  const slot = { slot: first.slot };
  const sharedSlot = { slot: first.sharedSlot };
  const slotPatch = { provider: "openai", model: "mine" };

  return {
    "GET /api/approvals": own(),
    "POST /api/approvals/[id]": theirs({ params: { id: first.approval }, input: { approved: true } }),
    "action decideApprovalAction": theirs({ input: { id: first.approval, approved: true } }),
    "GET /api/rules": own(),
    "DELETE /api/rules/[id]": theirs({ params: { id: first.rule } }),
    "action revokeRuleAction": theirs({ input: { id: first.rule } }),

    "GET /v1/models": own(),
    "GET /v1/models/[id]": [theirs({ params: { id: first.slot } }), own({ params: { id: "a" } })],
    "POST /v1/chat/completions": [
      theirs({ input: { model: first.slot, messages: [{ role: "user", content: "hello" }] } }),
      own({ input: { model: "a0p", messages: [{ role: "user", content: "hello" }] } }),
    ],
    "GET /api/ai/models": own(),
    ...Object.fromEntries(
      ["complete", "stream", "estimate"].map((name) => [
        `POST /api/ai/${name}`,
        [theirs({ input: { ...slot, prompt: "hello" } }), own({ input: { prompt: "hello" } })],
      ]),
    ),
    "GET /api/openapi.json": own(),
    "page /account/api": own(),

    // The owner's ready slots are for members to use, but not to change. Saving makes one's own.
    "GET /api/agent/slots": own(),
    "POST /api/agent/slots/[slot]/test": [theirs({ params: slot }), own({ params: sharedSlot })],
    "action testSlotAction": [theirs({ input: slot }), own({ input: sharedSlot })],
    "action connectSlotAction": { input: sharedSlot, outcome: "conflict" },
    "DELETE /api/agent/slots/[slot]": [theirs({ params: slot }), theirs({ params: sharedSlot })],
    "action deleteSlotAction": [theirs({ input: slot }), theirs({ input: sharedSlot })],
    "page /account/models": own(),
    "PATCH /api/agent/slots/[slot]": [
      ownerOnly({ params: sharedSlot, input: slotPatch }),
      own({ params: slot, input: slotPatch }),
    ],
    "action saveSlotAction": [
      ownerOnly({ input: { ...sharedSlot, ...slotPatch } }),
      own({ input: { ...sharedSlot, ...slotPatch, apiKey: "a-key-of-my-own" } }),
    ],

    "GET /api/metrics/costs": own(),
    "GET /api/metrics/costs/history": own(),
    "GET /api/metrics/costs/export": own(),
    "GET /api/budget": own(),
    "PUT /api/budget": own({ input: { monthlyUsd: 1 } }),
    "GET /api/tools": own(),
    "GET /api/settings": own(),
    "PATCH /api/settings": own({ input: {} }),
    "action updateSettingsAction": own({ input: {} }),
    "action setListedAction": own({ input: { name: "ptcaArmsOff", item: "standard", listed: false } }),
    "page /account/agent": own(),
  };
}
