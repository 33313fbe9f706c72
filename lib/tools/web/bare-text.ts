/** The words alone. It builds no tree, so its time is linear whatever the nesting. */
export async function bareText(html: string): Promise<string> {
  const { Tokenizer } = await import("htmlparser2");
  const parts: string[] = [];
  const ignore = () => {};
  let inCode = false;
  const onTag = (opens: boolean) => (start: number, end: number) => {
    const name = html.slice(start, end);
    inCode = opens && /^(script|style)$/i.test(name);
    if (!/^(a|b|i|em|strong|span)$/i.test(name)) parts.push(" ");
  };
  const tokenizer = new Tokenizer(
    {},
    {
      onopentagname: onTag(true),
      onclosetag: onTag(false),
      ontext: (start, end) => inCode || parts.push(html.slice(start, end)),
      ontextentity: (codePoint) => parts.push(String.fromCodePoint(codePoint)),
      onattribdata: ignore,
      onattribentity: ignore,
      onattribend: ignore,
      onattribname: ignore,
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onend: ignore,
      onopentagend: ignore,
      onprocessinginstruction: ignore,
      onselfclosingtag: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
  return parts.join("").replace(/\s+/g, " ").trim();
}
