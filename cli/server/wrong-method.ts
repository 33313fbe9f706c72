import type { RequestListener } from "node:http";
import { AppError } from "@/engine/errors";

const API_PATH = /^\/(api|v1)\//;
const { code, message, status } = new AppError(
  "wrong_method",
  "This path does not take that method. /api/openapi.json lists the ones that it does.",
);

/** Next refuses a method that a route file lacks with an empty 405, before any code of a0p's runs. */
export function explainWrongMethods(next: RequestListener): RequestListener {
  return (incoming, outgoing) => {
    const family = API_PATH.exec(incoming.url ?? "")?.[1];
    if (!family) return next(incoming, outgoing);
    const { writeHead, end } = outgoing;
    let empty = false;
    outgoing.writeHead = (...given: unknown[]) => {
      empty = given[0] === status && !outgoing.hasHeader("content-type");
      if (empty) outgoing.setHeader("content-type", "application/json");
      return Reflect.apply(writeHead, outgoing, given);
    };
    outgoing.end = (...given: unknown[]) => {
      if (outgoing.statusCode === status && !outgoing.headersSent) outgoing.writeHead(status);
      if (!empty) return Reflect.apply(end, outgoing, given);
      const type = family === "v1" ? "invalid_request_error" : undefined;
      return Reflect.apply(end, outgoing, [JSON.stringify({ error: { code, message, type } })]);
    };
    next(incoming, outgoing);
  };
}
