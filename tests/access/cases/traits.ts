import { own, theirs } from "../calls";

export function traitsCases(first) {
  const trait = { id: first.trait };

  return {
    "GET /api/traits": own(),
    "POST /api/traits": own({ input: { text: "Mine" } }),
    "PATCH /api/traits/[id]": theirs({ params: trait, input: { text: "Mine now" } }),
    "DELETE /api/traits/[id]": theirs({ params: trait }),
    "POST /api/traits/[id]/approve": theirs({ params: trait }),
    "POST /api/traits/[id]/withdraw": theirs({ params: trait }),
    "action addTraitAction": own({ input: { text: "Mine too" } }),
    "action editTraitAction": theirs({ input: { ...trait, text: "Mine now" } }),
    "action approveTraitAction": theirs({ input: trait }),
    "action withdrawTraitAction": theirs({ input: trait }),
    "action deleteTraitAction": theirs({ input: trait }),
    "page /account/traits": own(),
  };
}
