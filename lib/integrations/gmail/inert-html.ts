import { Parser } from "htmlparser2";
import { escapeHtml } from "@/engine/text/escape";

const MOST_CHARS = 2_000_000;
/** With its pictures, of which one may be named any number of times. */
const MOST_PICTURE_CHARS = 8_000_000;
/** The parser's time grows with the square of the depth. */
const MOST_DEPTH = 256;

const words = (list: string) => new Set(list.trim().split(/\s+/));

const KEPT_TAGS = words(`
  a abbr address article aside b bdi bdo big blockquote body br caption center cite code col colgroup dd del div dl dt em
  figcaption figure font footer h1 h2 h3 h4 h5 h6 header hr i img ins kbd li main mark nav ol p pre q s section small span
  strike strong style sub sup table tbody td tfoot th thead tr tt u ul wbr`);
const VOID_TAGS = words("br col hr img wbr");
/** Of any other tag, the words inside are kept. */
const DROPPED_WHOLE = words("iframe math noembed noframes object script select svg template textarea title");
const KEPT_ATTRIBUTES = words(`
  align alt bgcolor border cellpadding cellspacing class color colspan dir face height hidden lang rowspan size span start
  style text valign width`);

const POLICY =
  "default-src 'none'; img-src data:; style-src 'unsafe-inline'; form-action 'none'; base-uri 'none'";

/** Senders choose their colours for a white page, so it is white in a dark theme too. A fixed layout gives way to the frame's width. */
const HEAD = `<!doctype html><html dir="auto"><meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta http-equiv="x-dns-prefetch-control" content="off"><meta name="referrer" content="no-referrer"><style>
html{color-scheme:only light;background:#fff;color:#1a1a1a;font:16px/1.45 system-ui,sans-serif}
html,body{height:auto!important;min-height:0!important}
body{display:flow-root;margin:0;padding:12px;overflow-wrap:break-word}
img{max-width:100%!important;height:auto}pre{white-space:pre-wrap}a{overflow-wrap:anywhere}
blockquote{margin:8px 0;padding-left:12px;border-left:2px solid #ccc}
table,td,th,div{min-width:0!important;max-width:100%!important}table,td,th{width:auto!important}
</style>`;

function linkAttributes(href = ""): Record<string, string> {
  const url = URL.parse(href);
  if (!url || !/^(https?|mailto):$/.test(url.protocol)) return {};
  return { href: url.href, title: url.href, target: "_blank", rel: "noopener noreferrer" };
}

function pictureOf(src: string, pictures: Map<string, string>): string | undefined {
  if (/^data:image\/(png|jpeg|gif|webp);base64,/i.test(src)) return src;
  const id = /^cid:(.*)/i.exec(src)?.[1] ?? "";
  return pictures.get(id) ?? pictures.get(id.replaceAll("%40", "@"));
}

/**
 * A mail's HTML, written out anew from tags and attributes that load and run nothing, under a policy that also forbids
 * what its CSS might load. `pictures` are data addresses by content id. Undefined if it is too long or too deep.
 */
export function inertDocument(html: string, pictures: Map<string, string>) {
  if (html.length > MOST_CHARS) return undefined;
  const written = [HEAD];
  const open: string[] = [];
  let dropped = 0;
  let pictureRoom = MOST_PICTURE_CHARS;
  let hasRemoteImages = false;

  function source(src = ""): Record<string, string> {
    hasRemoteImages ||= /^\s*(https?:)?\/\//i.test(src);
    const picture = pictureOf(src.trim(), pictures);
    if (!picture || picture.length > pictureRoom) return {};
    pictureRoom -= picture.length;
    return { src: picture };
  }

  const parser = new Parser({
    onopentag(name, given) {
      if (open.push(name) > MOST_DEPTH) throw new RangeError("Too deep");
      if (DROPPED_WHOLE.has(name)) dropped += 1;
      if (dropped > 0 || !KEPT_TAGS.has(name)) return;
      const added = name === "a" ? linkAttributes(given.href) : name === "img" ? source(given.src) : {};
      // It would leave a hole of its size.
      if (name === "img" && !added.src) return void written.push(escapeHtml(given.alt ?? ""));
      const kept = Object.entries(given).filter(([key]) => KEPT_ATTRIBUTES.has(key));
      const attributes = [...kept, ...Object.entries(added)].map(
        ([key, value]) => ` ${key}="${escapeHtml(value)}"`,
      );
      written.push(`<${name}${attributes.join("")}>`);
    },
    ontext(text) {
      if (dropped === 0) written.push(open.includes("style") ? text.replaceAll("<", " ") : escapeHtml(text));
    },
    onclosetag(name) {
      // A tag that the end of the text cut off is closed without having been opened.
      if (open.at(-1) !== name) return;
      open.pop();
      if (DROPPED_WHOLE.has(name)) dropped -= 1;
      else if (dropped === 0 && KEPT_TAGS.has(name) && !VOID_TAGS.has(name)) written.push(`</${name}>`);
    },
  });
  try {
    parser.end(html);
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
  return { document: written.join(""), hasRemoteImages };
}
