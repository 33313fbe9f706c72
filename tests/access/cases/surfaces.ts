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
  };
}
