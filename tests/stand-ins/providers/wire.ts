/** One provider's protocol. Every reply reports 1,000 tokens in (400 from the cache) and 50 out (20 thinking). */
export interface Wire {
  version: string;
  endpoint: RegExp;
  modelsPath?: string;
  keyIn?(headers): string | undefined;
  /** The conversation as steps: `{ said, images }`, `{ calls: [id] }` or `{ result, text }`. */
  read(body): object[];
  /** Why the provider would answer 400. `issued` holds what `events` put there, by call id. */
  problem?(body, issued: Map<string, unknown>): string | false | undefined;
  declared(body): string[];
  /** A cut stream lacks `closing`. */
  events(reply, issued: Map<string, unknown>): { opening: object[]; closing: object[] };
  error(status: number, message: string): object;
  models?(ids: string[]): object;
}

export const halves = (text: string) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];
export const opaque = () => Buffer.from(crypto.getRandomValues(new Uint8Array(48))).toString("base64");
export const base64In = (dataUrl: string) => /^data:image\/png;base64,(.+)$/.exec(dataUrl)?.[1];
