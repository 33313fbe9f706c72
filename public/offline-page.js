// The page that the service worker shows while the server is away. It is the same for everybody: the draft is read
// from the browser's storage as the page opens, under the keys of components/chat/composer/draft.ts.

/** Runs in the page, so it can use nothing else of this file. */
function runInPage() {
  const CHECK_MS = 3000;
  const [section, label, field, note, state] = ["section", "label", "textarea", "#note", "#state"].map(
    (selector) => document.querySelector(selector),
  );
  document.documentElement.dataset.theme = /(?:^|; )a0p-theme=(\w+)/.exec(document.cookie)?.[1] ?? "dark";

  const away = state.textContent;
  setInterval(async () => {
    if (document.hidden) return;
    const reply = await fetch("/api/health", { signal: AbortSignal.timeout(CHECK_MS) }).catch(
      () => undefined,
    );
    const words = reply?.ok ? "a0p answers again. Tap Try again to go on." : away;
    if (state.textContent !== words) state.textContent = words;
  }, CHECK_MS);

  const user = localStorage.getItem("a0p:user");
  if (!user) return;
  const conversation = /^\/c\/([^/]+)/.exec(location.pathname)?.[1];
  const key = `a0p:draft:${user}:${conversation ? decodeURIComponent(conversation) : "new"}`;

  function read() {
    try {
      const draft = JSON.parse(localStorage.getItem(key));
      if (typeof draft.text === "string" && Array.isArray(draft.files) && Array.isArray(draft.sending))
        return draft;
    } catch {}
    return { text: "", files: [], sending: [] };
  }

  const { text, files, sending } = read();
  const kept = [
    "It is kept on this device, and will be in the message box when a0p is back.",
    files.length > 0 && "Its attachments are kept too.",
    sending.length > 0 && "So is the message that was on its way, unless it arrived.",
  ]
    .filter(Boolean)
    .join(" ");
  label.textContent = conversation ? "Your draft in this conversation" : "Your draft for a new chat";
  note.textContent = kept;
  field.value = text;
  field.addEventListener("input", () => {
    const draft = { ...read(), text: field.value };
    const isEmpty = !draft.text.trim() && draft.files.length + draft.sending.length === 0;
    try {
      if (isEmpty) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(draft));
      note.textContent = kept;
    } catch {
      note.textContent = "The browser would not store this. Copy it before you leave the page.";
    }
  });
  section.hidden = false;
}

const pageWith = (nonce) => `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<title>a0p cannot be reached</title>
<style>
  html { color-scheme: dark; --accent: light-dark(#0b6e55, #7fdcbb) }
  html[data-theme=light] { color-scheme: light }
  html[data-theme=system] { color-scheme: light dark }
  * { box-sizing: border-box }
  body { margin: 0; min-height: 100dvh; display: grid; font: 16px/1.5 system-ui;
    background: light-dark(#fcfcfb, #111213); color: light-dark(#1a1b1d, #ecedee) }
  main { margin: auto; width: min(100%, 32rem); padding: 1.25rem; text-align: center }
  h1 { margin: 0; font-size: 1.125rem }
  p { margin: .5rem 0 1.25rem; color: light-dark(#5d6167, #a0a4aa) }
  section { text-align: start; font-size: .875rem }
  textarea { display: block; width: 100%; margin-top: .375rem; padding: .75rem 1rem; font: 16px/1.5 system-ui; color: inherit;
    resize: vertical; border: 1px solid light-dark(#cfd0cd, #3b3e42); border-radius: 1rem; background: light-dark(#fff, #191a1c) }
  button { min-height: 44px; padding: 0 1rem; border: 0; border-radius: .75rem; font: inherit; cursor: pointer;
    background: var(--accent); color: light-dark(#fff, #08211a) }
  :focus-visible { outline: 2px solid var(--accent); outline-offset: 2px }
</style>
<main>
  <h1>a0p cannot be reached</h1>
  <p id="state" role="status">Check your connection, and that the server is running. Your conversations are safe there.</p>
  <section hidden>
    <label for="draft"></label>
    <textarea id="draft" rows="6" dir="auto" autocomplete="off" aria-describedby="note"></textarea>
    <p id="note" aria-live="polite"></p>
  </section>
  <button type="button">Try again</button>
</main>
<script nonce="${nonce}">
  document.querySelector("button").addEventListener("click", () => location.reload());
  (${runInPage})();
</script>`;

self.offlinePage = () => {
  const nonce = crypto.randomUUID();
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src 'unsafe-inline'; connect-src 'self'; frame-ancestors 'none'`;
  return new Response(pageWith(nonce), {
    status: 503,
    headers: { "content-type": "text/html; charset=utf-8", "content-security-policy": policy },
  });
};
