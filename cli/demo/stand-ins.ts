import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { hashText } from "@/engine/random";
import { type CompletionRequest, complete, MODEL_NAME, TERSE_MODEL_NAME } from "./model";

const WEATHER_TITLE = "Weather in Lisbon (stand-in)";

const PAGES: Record<string, string> = {
  "/": page("The demo's website", "It runs on your own machine, and stops with the demo."),
  "/weather/lisbon": page(
    WEATHER_TITLE,
    "Sunny and 21 °C, with a light breeze from the north-west.",
    "The a0p demo made these figures up. They are not a forecast.",
  ),
};

const SUPPORT_CHAT = `User: Never use emojis. Where is my parcel?
Assistant: We have great offers this week 😀
User: That is not what I asked. Where is my parcel?
Assistant: Please see our help pages.
User: WHERE IS MY PARCEL?!! This is useless!
Assistant: It left the depot today, and arrives on Friday.
User: Thanks, that helps.
`;

/** Serves a model, a search engine and a website on loopback. `env` points a0p at them. */
export async function startStandIns({ wordMs }: { wordMs?: number } = {}) {
  const server = createServer((request, response) => {
    answer(request, response, site, wordMs).catch(() => response.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const site: string = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    env: {
      A0P_MODEL_BASE_URL: `http://${site}/v1`,
      A0P_MODEL: MODEL_NAME,
      A0P_SECOND_MODEL: TERSE_MODEL_NAME,
      // Nothing is charged; a price lets the page show what an answer would cost.
      A0P_MODEL_PRICE: "0.3,2.5",
      A0P_MODEL_CONTEXT: "128000",
      BRAVE_API_KEY: "not-a-real-search-key",
      BRAVE_API_ROOT: `http://${site}`,
      GITHUB_API_ROOT: `http://${site}`,
      HUGGINGFACE_API_ROOT: `http://${site}`,
      A0P_ALLOW_HOSTS: site,
    },
    stop() {
      server.close().closeAllConnections();
    },
  };
}

async function answer(
  request: IncomingMessage,
  response: ServerResponse,
  site: string,
  wordMs?: number,
): Promise<void> {
  const { pathname, searchParams } = new URL(request.url ?? "/", `http://${site}`);
  const send = (type: string, body: string) =>
    void response.writeHead(200, { "content-type": type }).end(body);
  const sendJson = (body: object) => send("application/json", JSON.stringify(body));
  switch (pathname) {
    case "/v1/chat/completions":
      return complete((await json(request)) as CompletionRequest, response, site, wordMs);
    case "/v1/models":
      return sendJson({
        object: "list",
        data: [MODEL_NAME, TERSE_MODEL_NAME].map((id) => ({ id, object: "model" })),
      });
    case "/res/v1/web/search": {
      const url = `http://${site}/weather/lisbon`;
      return sendJson({
        web: { results: [{ title: WEATHER_TITLE, url, description: "Today's made-up weather." }] },
      });
    }
    case "/search/repositories":
      return sendJson({ items: [repositoryOn(searchParams.get("q") ?? "", site)] });
    case "/api/models":
    case "/api/spaces":
      return sendJson([]);
    case "/support-chat.txt":
      return send("text/plain; charset=utf-8", SUPPORT_CHAT);
    default:
      if (PAGES[pathname]) return send("text/html; charset=utf-8", PAGES[pathname]);
      response.writeHead(404).end();
  }
}

function repositoryOn(query: string, site: string) {
  const topic = query.replace(/ pushed:.*|"/g, "");
  const about = {
    description: `A made-up repository on ${topic}.`,
    stargazers_count: 120,
    language: "TypeScript",
  };
  return {
    id: hashText(topic),
    full_name: `stand-in/${topic.replaceAll(" ", "-")}`,
    html_url: `http://${site}/`,
    ...about,
  };
}

function page(title: string, ...paragraphs: string[]): string {
  return `<!doctype html><title>${title}</title>${paragraphs.map((text) => `<p>${text}</p>`).join("")}`;
}
