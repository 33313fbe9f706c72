import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { highlight } from "./highlight";
import { Markdown } from "./markdown";

const draw = (text, streaming = false) =>
  renderToStaticMarkup(<Markdown text={text} streaming={streaming} />);

test.each([
  "![chart](https://example.com/leak?secret=1)",
  "![chart][1]\n\n[1]: https://example.com/leak",
  "![own](/api/attachments/1)",
  "| a |\n|---|\n| ![x](//example.com/x.png) |",
  '<img src="https://example.com/x.png">',
])("loads no image for %j", (text) => expect(draw(text)).not.toMatch(/<(img|link)/));

test("raw HTML is shown as the text that it is", () => {
  const html = draw('<script>alert(1)</script>\n\nHello <b onclick="x()">there</b>');
  expect(html).toContain("&lt;script&gt;alert(1)&lt;/script&gt;");
  expect(html).not.toMatch(/<(script|b)[ >]/);
});

test.each(["javascript:alert(1)", "JaVaScRiPt:alert(1)", "data:text/html,x", "/api/auth/signout"])(
  "%s is no link",
  (address) => {
    expect(draw(`[tap](${address})`)).not.toContain("<a");
    expect(draw(`[tap](${address})`)).toContain("tap");
  },
);

test("a web link opens apart from the app, without saying where it came from", () => {
  expect(draw("[source](https://example.com/a)")).toMatch(
    /<a href="https:\/\/example.com\/a"[^>]*rel="noopener noreferrer"/,
  );
});

test("unfinished emphasis is closed only while the answer streams", () => {
  expect(draw("This is **bol", true)).toContain("<strong>bol</strong>");
  expect(draw("2 **3")).toContain("2 **3");
});

test.each(["python", "PY", "no-such-language", "constructor"])(
  "highlighting as %s keeps every character",
  async (language) => {
    const code = "def f(x):\n\n\treturn 'é' # <b>\n";
    expect((await highlight(code, language)).map(({ text }) => text).join("")).toBe(code);
  },
);
