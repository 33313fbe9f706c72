import { own, ownerOnly, theirs } from "../calls";

export function surfacesCases(first) {
  const params = { surface: "telegram" };
  return {
    "GET /api/surfaces": own(),
    "POST /api/surfaces/link-code": own(),
    "PUT /api/surfaces/[surface]": ownerOnly({ params, input: {} }),
    "DELETE /api/surfaces/[surface]": ownerOnly({ params }),
    "DELETE /api/surfaces/links/[id]": theirs({ params: { id: first.link } }),
    "POST /api/surfaces/outbox/[id]/retry": theirs({ params: { id: first.letter } }),
    "DELETE /api/surfaces/outbox/[id]": theirs({ params: { id: first.letter } }),
    "action setUpBotAction": ownerOnly({ input: params }),
    "action removeBotAction": ownerOnly({ input: params }),
    "action createLinkCodeAction": own({ input: {} }),
    "action unlinkAccountAction": theirs({ input: { id: first.link } }),
    "action retryLetterAction": theirs({ input: { id: first.letter } }),
    "action dismissLetterAction": theirs({ input: { id: first.letter } }),
    "page /account/chat-apps": own(),
  };
}
