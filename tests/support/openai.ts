import OpenAI from "openai";

/** The official client. A server from `startServer` is reached over HTTP, and an app from `startApp` directly. */
export const openAiFor = (server, options = {}) =>
  new OpenAI({
    baseURL: `${server.url ?? "http://127.0.0.1"}/v1`,
    apiKey: server.ownerToken,
    ...(!server.url && {
      fetch: (url, init) =>
        server.api(new URL(url).pathname, {
          ...init,
          token: null,
          headers: Object.fromEntries(init.headers),
        }),
    }),
    ...options,
  });

export const user = (content) => ({ role: "user", content });
export const assistant = (content) => ({ role: "assistant", content });

/** The error that a request ends in. */
export const failureOf = (request) =>
  request.then(
    () => Promise.reject(new Error("The request did not fail")),
    (error) => error,
  );

export const PICTURE =
  "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
export const withPicture = (text, url = PICTURE) =>
  user([
    { type: "text", text },
    { type: "image_url", image_url: { url } },
  ]);
