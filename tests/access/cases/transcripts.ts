import { own, theirs, upload } from "../calls";

export function transcriptsCases(first) {
  const source = { slug: first.source };

  return {
    "GET /api/transcripts/sources": own(),
    "POST /api/transcripts/sources": own({ input: { displayName: "Mine" } }),
    "GET /api/transcripts/sources/[slug]": [theirs({ params: source }), own({ params: { slug: "all" } })],
    "DELETE /api/transcripts/sources/[slug]": theirs({ params: source }),
    "GET /api/transcripts/sources/[slug]/files": [
      theirs({ params: source }),
      own({ params: { slug: "all" } }),
    ],
    "POST /api/transcripts/sources/[slug]/files": theirs({
      params: source,
      form: upload("mine.txt", "mine"),
    }),
    "PUT /api/transcripts/sources/[slug]/files/[id]": theirs({ params: { slug: "mine", id: first.import } }),
    "DELETE /api/transcripts/sources/[slug]/files/[id]": theirs({ params: { ...source, id: first.import } }),
    "POST /api/transcripts/sources/[slug]/fetch": theirs({
      params: source,
      input: { url: "https://chats.test/" },
    }),
    "POST /api/transcripts/sources/[slug]/scan": theirs({ params: source }),
    "GET /api/transcripts/sources/[slug]/report": theirs({ params: source }),
    "action createSourceAction": own({ input: { displayName: "Mine too" } }),
    "action deleteSourceAction": theirs({ input: source }),
    "action setSourceFileAction": theirs({ input: { slug: "mine", id: first.import, inside: true } }),
    "action fetchTranscriptAction": theirs({ input: { ...source, url: "https://chats.test/" } }),
    "action scanSourceAction": theirs({ input: source }),
    "page /console/transcripts": own(),
    "page /console/transcripts/[slug]": [theirs({ params: source }), own({ params: { slug: "all" } })],
  };
}
