import { seededRandom } from "@/engine/random";
import { termsOf } from "@/engine/search/terms";
import { startWebSite } from "./web-site";

const DIMENSIONS = 512;

function directionOf(name: string) {
  const random = seededRandom(name);
  return Array.from({ length: DIMENSIONS }, () => random() - 0.5);
}

const WIRES = [
  // Gemini reports no usage.
  [
    /:batchEmbedContents$/,
    ({ requests }) => requests.map(({ content }) => content.parts[0].text),
    (vectors) => ({ embeddings: vectors.map((values) => ({ values })) }),
  ],
  [/:embedContent$/, ({ content }) => [content.parts[0].text], ([values]) => ({ embedding: { values } })],
  [
    /\/embed$/,
    ({ texts }) => texts,
    (float, tokens) => ({ embeddings: { float }, meta: { billed_units: { input_tokens: tokens } } }),
  ],
  [
    /\/embeddings$/,
    ({ input }) => input,
    (vectors, tokens) => ({
      data: vectors.map((embedding) => ({ embedding })),
      usage: { prompt_tokens: tokens },
    }),
  ],
];

/**
 * An embedding model on loopback, in four providers' protocols. Words of one group in `alike` mean the same to it,
 * and, as with real models, all texts are somewhat alike.
 */
export async function startEmbedder(alike: string[]) {
  const groups = alike.map(termsOf);
  function vectorOf(text: string) {
    const terms = termsOf(text).map((term) => groups.find((group) => group.includes(term))?.[0] ?? term);
    const directions = terms.map(directionOf);
    return directionOf("any text").map(
      (common, at) =>
        common + directions.reduce((sum, each) => sum + each[at], 0) / Math.sqrt(terms.length || 1),
    );
  }
  const embedder = { texts: [], refusal: undefined, rejection: undefined };
  const site = await startWebSite(({ url, body }, response) => {
    const json = (status, reply) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(reply));
    const [, read, write] = WIRES.find(([path]) => path.test(url)) ?? [];
    if (!read || embedder.refusal)
      return json(read ? 401 : 404, { error: { message: embedder.refusal ?? "No such endpoint" } });
    const texts = read(JSON.parse(body));
    const rejection = embedder.rejection?.(texts);
    if (rejection) return json(rejection.status, { error: { message: rejection.message } });
    embedder.texts.push(...texts);
    json(200, write(texts.map(vectorOf), 10 * texts.length));
  });
  return Object.assign(embedder, { url: site.url, close: site.close });
}
