const PORTAL_SECONDS = 300;

const page = (title: string, body: string) => ({
  html: `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>${title}</title>
    <h1>${title}</h1><p>A stand-in for Stripe. No money moves.</p>${body}`,
});
const button = (label: string) => `<form method="post"><button>${label}</button></form>`;

/** The hosted pages, by their first segment. Each gives HTML, or where to go next. */
export const createPages = (account) => ({
  checkout(session, isPost) {
    if (session.status !== "open") return page("This checkout has ended", "");
    const { name } = account.get(session.price.product);
    const back = `<a href="${session.cancel_url}">Back</a>`;
    if (!isPost) return page(name, button(`Pay $${session.price.unit_amount / 100}`) + back);
    account.pay(session.id);
    return { location: session.success_url };
  },

  portal(session, isPost) {
    if (account.now() > session.created + PORTAL_SECONDS) return page("This link has expired", "");
    const subscription = account.subscriptionOf(session.customer);
    const mayCancel = account.get(session.configuration).features.subscription_cancel?.enabled === "true";
    if (isPost && mayCancel) account.cancelInPortal(subscription);
    const offer = mayCancel && subscription && !subscription.cancel_at ? button("Cancel subscription") : "";
    return page("Billing portal", `${offer}<a href="${session.return_url}">Return to a0p</a>`);
  },
});
