import { DAY } from "./account";

export class Refusal extends Error {
  constructor(
    message: string,
    readonly status = 400,
    readonly code?: string,
    readonly type = "invalid_request_error",
  ) {
    super(message);
  }
}

/** Reads `a[0][b]=1`. Every value stays a string. */
export function parseForm(text: string) {
  const form = {};
  for (const [name, value] of new URLSearchParams(text)) {
    const keys = name.match(/[^[\]]+/g);
    let place = form;
    for (const [at, key] of keys.slice(0, -1).entries()) {
      place[key] ??= /^\d+$/.test(keys[at + 1]) ? [] : {};
      place = place[key];
    }
    place[keys.at(-1)] = value;
  }
  return form;
}

const SESSION_PARAMETERS =
  "mode customer line_items metadata subscription_data adaptive_pricing expires_at success_url cancel_url allowed_payment_method_types";

function refuseIf(isWrong, message) {
  if (isWrong) throw new Refusal(message);
}

/** The routes that a0p uses, by method and path. `:id` is the last or last but one segment. */
export function createApi(account, origin: () => string) {
  const { add, all, now } = account;

  function withLoginPage(form) {
    const enabled = form.login_page?.enabled === "true";
    return { ...form, login_page: { enabled, url: enabled ? `${origin()}/p/login` : null } };
  }

  function find(object, id) {
    const found = account.get(id);
    if (found?.object !== object) throw new Refusal(`No such ${object}: '${id}'`, 404, "resource_missing");
    return found;
  }

  function page(objects, { limit = 10, starting_after: after }) {
    const rest = objects.slice(objects.findIndex(({ id }) => id === after) + 1);
    return { object: "list", data: rest.slice(0, Number(limit)), has_more: rest.length > Number(limit) };
  }

  const ofCustomer = (object, { customer }) => all(object, { customer: find("customer", customer).id });
  const withoutSecret = ({ secret: _, ...endpoint }) => endpoint;

  return {
    "POST customers": (form) => add("customer", "cus", form),
    "DELETE customers/:id": (_, id) => ({ id, deleted: account.remove(find("customer", id).id) }),

    "GET products/:id": (_, id) => find("product", id),
    "POST products/:id": (form, id) => Object.assign(find("product", id), { active: form.active === "true" }),
    "POST products"(form) {
      refuseIf(account.get(form.id), "Product already exists.");
      return add("product", "prod", { ...form, active: true });
    },
    "GET prices"(form) {
      refuseIf(form.lookup_keys.length > 10, "You can specify up to 10 lookup_keys.");
      return page(
        all("price").filter(({ lookup_key: key }) => form.lookup_keys.includes(key)),
        form,
      );
    },
    "POST prices"({ unit_amount: amount, recurring, transfer_lookup_key: transfers, ...form }) {
      find("product", form.product);
      const [holder] = all("price", { lookup_key: form.lookup_key });
      refuseIf(holder && transfers !== "true", "A price already uses that lookup key.");
      if (holder) holder.lookup_key = null;
      const every = recurring ? { interval_count: 1, ...recurring } : null;
      return add("price", "price", { ...form, active: true, unit_amount: Number(amount), recurring: every });
    },

    "POST checkout/sessions"(form) {
      const unknown = Object.keys(form).find((name) => !SESSION_PARAMETERS.split(" ").includes(name));
      refuseIf(unknown, `Received unknown parameter: ${unknown}`);
      find("customer", form.customer);
      const price = find("price", form.line_items[0].price);
      refuseIf(
        Boolean(price.recurring) !== (form.mode === "subscription"),
        "The price does not fit the mode.",
      );
      const expires = Number(form.expires_at ?? now() + DAY);
      refuseIf(
        expires < now() + 1800 || expires > now() + DAY,
        "expires_at must be 30 minutes to 24 hours away.",
      );
      const id = account.newId("cs");
      return add("checkout.session", "cs", {
        ...{ ...form, id, price, expires_at: expires, url: `${origin()}/checkout/${id}` },
        ...{
          status: "open",
          payment_status: "unpaid",
          payment_intent: null,
          subscription: null,
          invoice: null,
        },
      });
    },
    "GET checkout/sessions"(form) {
      const expanded = (session) => ({
        ...session,
        payment_intent: account.get(session.payment_intent) ?? null,
      });
      const sessions = ofCustomer("checkout.session", form);
      return page(form.expand?.includes("data.payment_intent") ? sessions.map(expanded) : sessions, form);
    },
    "GET checkout/sessions/:id": (_, id) => find("checkout.session", id),
    "POST checkout/sessions/:id/expire"(_, id) {
      refuseIf(find("checkout.session", id).status !== "open", "Only an open session can be expired.");
      return account.expire(id);
    },

    "GET subscriptions": (form) =>
      page(
        ofCustomer("subscription", form).filter(
          ({ status }) => form.status === "all" || status !== "canceled",
        ),
        form,
      ),
    "POST subscriptions/:id": (form, id) =>
      account.update(find("subscription", id), {
        cancel_at_period_end: form.cancel_at_period_end === "true",
      }),
    "DELETE subscriptions/:id"(_, id) {
      refuseIf(find("subscription", id).status === "canceled", "It is canceled already.");
      return account.cancel(account.get(id));
    },
    "GET invoices": (form) =>
      page(
        ofCustomer("invoice", form).map(({ payments, ...invoice }) =>
          form.expand?.includes("data.payments") ? { ...invoice, payments } : invoice,
        ),
        form,
      ),

    "GET charges": (form) => page(ofCustomer("charge", form), form),
    "GET charges/:id": (_, id) => find("charge", id),
    "GET disputes": (form) => page(all("dispute", { charge: form.charge }), form),
    "POST refunds"(form) {
      const charge = find("charge", form.charge);
      refuseIf(charge.amount_refunded === charge.amount, "The charge has already been refunded.");
      account.refund(charge);
      return add("refund", "re", { charge: charge.id, status: "succeeded" });
    },

    "GET billing_portal/configurations": (form) => page(all("billing_portal.configuration"), form),
    "POST billing_portal/configurations": (form) =>
      add("billing_portal.configuration", "bpc", withLoginPage(form)),
    "POST billing_portal/configurations/:id": (form, id) =>
      Object.assign(find("billing_portal.configuration", id), withLoginPage(form)),
    "POST billing_portal/sessions"(form) {
      find("customer", form.customer);
      refuseIf(!form.configuration, "No configuration provided, and no default one has been created.");
      find("billing_portal.configuration", form.configuration);
      const id = account.newId("bps");
      return add("billing_portal.session", "bps", { ...form, id, url: `${origin()}/portal/${id}` });
    },

    "GET webhook_endpoints": (form) => page(all("webhook_endpoint").map(withoutSecret), form),
    "POST webhook_endpoints": (form) =>
      add("webhook_endpoint", "we", { ...form, secret: account.newId("whsec") }),
    "POST webhook_endpoints/:id": (form, id) =>
      withoutSecret(Object.assign(find("webhook_endpoint", id), form)),
    "DELETE webhook_endpoints/:id": (_, id) => ({
      id,
      deleted: account.remove(find("webhook_endpoint", id).id),
    }),
  };
}
