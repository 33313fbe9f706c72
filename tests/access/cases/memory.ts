import { own, theirs, upload } from "../calls";

export function memoryCases(first) {
  const chat = { id: first.conversation };

  return {
    "GET /api/search": own({ query: { q: first.words } }),
    "page /search": own({ query: { q: "the" } }),
    "page /account/memory": own({ query: { before: first.fact } }),
    "GET /api/facts": [own(), own({ query: { before: first.fact } })],
    "POST /api/facts": own({ input: { text: "Mine" } }),
    "PATCH /api/facts/[id]": theirs({ params: { id: first.fact }, input: { text: "Mine" } }),
    "DELETE /api/facts/[id]": theirs({ params: { id: first.fact } }),
    "action saveFactAction": own({ input: { text: "Mine too" } }),
    "action editFactAction": theirs({ input: { id: first.fact, text: "Mine", topic: null } }),
    "action deleteFactAction": theirs({ input: { id: first.fact } }),
    "GET /api/chat/[id]/memory/[messageId]": theirs({ params: { ...chat, messageId: first.answer } }),
    "DELETE /api/chat/[id]/memory/[messageId]": theirs({ params: { ...chat, messageId: first.message } }),
    "action readAnswerMemoryAction": theirs({ input: { ...chat, messageId: first.answer } }),
    "action forgetMessagesAction": theirs({ input: { ...chat, messageIds: [first.message] } }),
    "PUT /api/chat/[id]/private": theirs({ params: chat, input: { private: true } }),
    "action setPrivacyAction": theirs({ input: { ...chat, private: true } }),

    "GET /api/import": own(),
    "POST /api/import": own({ form: upload("mine.txt", "mine") }),
    "GET /api/import/[id]": theirs({ params: { id: first.import } }),
    "POST /api/import/[id]/cancel": theirs({ params: { id: first.import } }),
    "action cancelImportAction": theirs({ input: { id: first.import } }),
    "GET /api/export": [own(), own({ query: { format: "markdown" } }), own({ query: { format: "all" } })],
    "GET /api/chat/[id]/export": [
      theirs({ params: chat }),
      theirs({ params: chat, query: { format: "markdown" } }),
    ],
    "page /account/history": own(),
  };
}
