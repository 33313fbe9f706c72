import type { Caller } from "@/lib/runtime/caller";
import { currentRuntime, type Runtime } from "@/lib/runtime/runtime";
import { type Access, admit } from "./admit";
import { attend, REQUEST_ID } from "./attend";
import { checkInput } from "./check-input";
import { ERRORS, toAppError } from "./failure";
import { readJson } from "./read-json";
import { routeName } from "./route-name";
import type { Result, RouteSpec } from "./route-spec";
import { requireSameOrigin } from "./same-origin";

interface RouteInput<Params, Query, Body> {
  params: Params;
  query: Query;
  body: Body;
  request: Request;
}

type Handler<Who, Params, Query, Body, Reply> = (
  who: Who,
  input: RouteInput<Params, Query, Body>,
) => Result<Reply> | Promise<Result<Reply>>;

export type Route = ((request: Request, context: { params: Promise<unknown> }) => Promise<Response>) & {
  spec: RouteSpec & { access: Access | "public" };
};

function withId(response: Response, id: string): Response {
  // A redirect's headers cannot be changed.
  const own = response.headers.has("location") ? new Response(response.body, response) : response;
  own.headers.set(REQUEST_ID, id);
  return own;
}

function door<Who, Params, Query, Body, Reply>(
  spec: RouteSpec<Params, Query, Body> & { access: Access | "public" },
  enter: (runtime: Runtime, request: Request) => Who | Promise<Who>,
  handle: Handler<Who, Params, Query, Body, Reply>,
): Route {
  const respond = async (runtime: Runtime, request: Request, params: unknown) => {
    try {
      const who = await enter(runtime, request);
      // A form or a template sends a parameter that it has no value for as an empty one.
      const search = () =>
        Object.fromEntries([...new URL(request.url).searchParams].filter(([, value]) => value));
      const input = {
        params: (spec.params && checkInput(spec.params, params)) as Params,
        query: (spec.query && checkInput(spec.query, search())) as Query,
        body: (spec.body && checkInput(spec.body, await readJson(request))) as Body,
        request,
      };
      const reply = await runtime.storage.saving(() => handle(who, input));
      return reply instanceof Response
        ? reply
        : Response.json(reply ?? { ok: true }, { headers: { "cache-control": "no-store" } });
    } catch (error) {
      return (spec.errors ?? ERRORS).respond(toAppError(error, runtime));
    }
  };
  const answer = async (request: Request, context: { params: Promise<unknown> }) => {
    const [runtime, params] = await Promise.all([currentRuntime(), context.params]);
    const { method, headers } = request;
    const route = runtime.observers.length > 0 ? routeName(request.url, params) : "";
    const needsWorkers = method !== "GET" || spec.events !== undefined;
    return attend(runtime, { method, route, headers, needsWorkers }, async (id) => {
      const reply = withId(await respond(runtime, request, params), id);
      return { reply, status: reply.status };
    });
  };
  return Object.assign(answer, { spec });
}

/** The route door. The handler returns a `Response`, or a value to send as JSON. */
export function route<Params = undefined, Query = undefined, Body = undefined, Reply = unknown>(
  spec: RouteSpec<Params, Query, Body, Reply> & { access?: Access },
  handle: Handler<Caller, Params, Query, Body, NoInfer<Reply>>,
): Route {
  const access = spec.access ?? "user";
  const enter = (runtime: Runtime, request: Request) => {
    requireSameOrigin(request);
    return admit(runtime, request.headers, access);
  };
  return door({ ...spec, access }, enter, handle);
}

/** A route that needs no identity. The access test keeps the list of these. */
export function publicRoute<Params = undefined, Query = undefined, Body = undefined, Reply = unknown>(
  spec: RouteSpec<Params, Query, Body, Reply>,
  handle: Handler<Runtime, Params, Query, Body, NoInfer<Reply>>,
): Route {
  return door({ ...spec, access: "public" }, (runtime) => runtime, handle);
}
