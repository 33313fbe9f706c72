import type { RequestListener } from "node:http";
import { AppError } from "@/engine/errors";

const API_PATH = /^\/(api|v1)\//;
const wrongMethod = new AppError(
  "wrong_method",
  "This path does not take that method. /api/openapi.json lists the ones that it does.",
);

/** Next refuses a method that a route file lacks with an empty 405, before any code of a0p's runs. */
export function explainWrongMethods(next: RequestListener): RequestListener {
  return (incoming, outgoing) => {
    const family = API_PATH.exec(incoming.url ?? "")?.[1];
    if (!family) return next(incoming, outgoing);
    const end = outgoing.end;
    outgoing.end = (...given: unknown[]) => {
      const { code, message, status } = wrongMethod;
      if (outgoing.statusCode !== status || outgoing.headersSent) return Reflect.apply(end, outgoing, given);
      const type = family === "v1" ? "invalid_request_error" : undefined;
      outgoing.setHeader("content-type", "application/json");
      return Reflect.apply(end, outgoing, [JSON.stringify({ error: { code, message, type } })]);
    };
    next(incoming, outgoing);
  };
}
