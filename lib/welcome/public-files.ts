import type { WelcomePage } from "@/db/stores/welcome";
import { escapeHtml } from "@/engine/text/escape";

/** No script, frame, form or image, whatever the words hold. */
const POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const STYLE = `:root { color-scheme: dark light; }
body { max-width: 42rem; margin: 0 auto; padding: 2rem 1.25rem; font: 1rem/1.6 system-ui, sans-serif; overflow-wrap: anywhere;
  background: light-dark(#fcfcfb, #111213); color: light-dark(#1a1b1d, #ecedee); }
h1, h2, h3 { line-height: 1.25; }
a { color: light-dark(#0b6e55, #7fdcbb); }
pre { white-space: pre-wrap; }
footer { margin-top: 3rem; }
footer a { display: inline-block; padding: 0.625rem 1.25rem 0.625rem 0; }`;

function publicFile(type: string, text: string): Response {
  const headers = {
    "content-type": `${type}; charset=utf-8`,
    "content-security-policy": POLICY,
    "x-content-type-options": "nosniff",
    "cache-control": "no-cache",
  };
  return new Response(text, { headers });
}

export async function welcomeHtml({ title, body }: WelcomePage): Promise<Response> {
  // It shows HTML as text, and drops links that would run a script.
  const [{ micromark }, { gfm, gfmHtml }] = await Promise.all([
    import("micromark"),
    import("micromark-extension-gfm"),
  ]);
  return publicFile(
    "text/html",
    `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<link rel="alternate" type="text/markdown" href="/llms.txt">
<style>${STYLE}</style>
<main dir="auto">
<h1>${escapeHtml(title)}</h1>
${micromark(body, { extensions: [gfm()], htmlExtensions: [gfmHtml()] })}
</main>
<footer><a href="/sign-in">Sign in</a> <a href="/llms.txt">llms.txt</a></footer>
</html>
`,
  );
}

export const llmsText = ({ title, body }: WelcomePage) => publicFile("text/plain", `# ${title}\n\n${body}\n`);
