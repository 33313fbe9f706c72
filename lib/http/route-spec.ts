import type { z } from "zod";
import type { AppError } from "@/engine/errors";

/** How a family of routes reports a failure. */
export interface ErrorFormat {
  /** Of its schema, in the API reference. */
  name: string;
  schema: z.ZodType;
  respond(error: AppError): Response;
}

/** All that the route door checks, and all that the API reference says. */
export interface RouteSpec<Params = unknown, Query = unknown, Body = unknown, Reply = unknown> {
  summary: string;
  description?: string;
  params?: z.ZodType<Params>;
  query?: z.ZodType<Query>;
  /** A JSON body. A route that takes another kind reads `request` itself. */
  body?: z.ZodType<Body>;
  /** The name of the multipart field that holds the files. */
  upload?: string;
  /** A body for the reference's curl command, where one made from the schema would not do. */
  example?: unknown;
  /** What a JSON reply holds at least. The handler's result must fit it. */
  reply?: z.ZodType<Reply>;
  /** The `data` of each event, if the reply can be server-sent events. */
  events?: z.ZodType;
  /** The media type of a reply that is neither JSON nor events. */
  download?: string;
  /** When the reply is an empty 204. */
  empty?: string;
  /** Headers that it reads and sends, each with its meaning. */
  headers?: { request?: Record<string, string>; reply?: Record<string, string> };
  errors?: ErrorFormat;
}

/** A value that becomes `Json` when it is sent: it may hold more fields, and a date for a string. */
type Sendable<Json> = Json extends string
  ? Json | (string extends Json ? Date : never)
  : Json extends readonly (infer Item)[]
    ? readonly Sendable<Item>[]
    : Json extends object
      ? { [Key in keyof Json as string extends Key ? never : Key]: Sendable<Json[Key]> }
      : Json;

/** What a handler may return. Nothing at all is sent as `{ok: true}`. */
// biome-ignore lint/suspicious/noConfusingVoidType: it is a return type
export type Result<Reply> = Response | Sendable<Reply> | ({ ok: true } extends Reply ? void : never);
