import { builtActions } from "./built-app";

export const PASSWORD = "correct horse battery";

/** An action's reply is React's wire format, in which the root row points at the row of the result. */
function resultIn(flight: string) {
  const row = /^0:\{"a":"\$@(\w+)"/m.exec(flight)?.[1];
  // A long text is a row of its own, which no line break ends.
  const line = row && new RegExp(`(?<!")${row}:(\\{"ok":.*)`).exec(flight)?.[1];
  return line ? JSON.parse(line) : undefined;
}

/** What a browser sends, without the browser: it keeps cookies, and calls server actions by name. */
export function visitor(server, always: Record<string, string> = {}) {
  const cookies = new Map<string, string>();
  const origin = `${always["x-forwarded-proto"] ?? "http"}://${always["x-forwarded-host"] ?? new URL(server.url).host}`;

  const self = {
    origin,
    cookie: () => [...cookies].map((pair) => pair.join("=")).join("; "),

    /** Follows no redirect. */
    async fetch(path: string, { headers, ...init } = {}) {
      const response = await server.api(path, {
        token: null,
        redirect: "manual",
        ...init,
        headers: { ...(cookies.size > 0 && { cookie: self.cookie() }), ...always, ...headers },
      });
      for (const line of response.headers.getSetCookie()) {
        const [, name, value] = /^([^=]+)=([^;]*)/.exec(line);
        if (value) cookies.set(name, value);
        else cookies.delete(name);
      }
      return response;
    },

    /** `action` is a name, or an entry of `builtActions`. */
    async act(action, input?: unknown, headers = {}) {
      const { id, page } = action.id ? action : builtActions().find(({ name }) => name === action);
      const response = await self.fetch(page.replace(/\[.+?\]/g, "x"), {
        method: "POST",
        headers: { "next-action": id, accept: "text/x-component", origin, ...headers },
        body: JSON.stringify(input === undefined ? [] : [input]),
      });
      const text = await response.text();
      const redirect = response.headers.get("x-action-redirect")?.split(";")[0];
      return { response, text, redirect, ...(!redirect && resultIn(text)) };
    },

    async user() {
      const response = await self.fetch("/api/auth/user");
      return response.ok ? response.json() : undefined;
    },

    signIn: (email: string, password = PASSWORD) => self.act("signInWithPassword", { email, password }),
    signUp: (url: string, email: string, password = PASSWORD) =>
      self.act("signUpWithPassword", { link: linkIn(url), email, password }),
  };
  return self;
}

/** A set-up or invitation address, as its page hands it to an action. */
export function linkIn(url: string) {
  const { pathname, searchParams } = new URL(url);
  return { kind: pathname.slice(1), token: searchParams.get("token") };
}

export const invite = async (server, json = {}) => (await server.api("/api/invitations", { json })).json();

/** A new member, signed in. */
export async function join(server, email: string, always = {}) {
  const member = visitor(server, always);
  const { redirect, text } = await member.signUp((await invite(server)).url, email);
  if (!redirect) throw new Error(text);
  return member;
}
