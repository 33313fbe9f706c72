import { memo, useEffect, useState } from "react";
import { CopyButton } from "@/components/ui/copy-button";
import { Scrollable } from "@/components/ui/scrollable";
import type { Token } from "./highlight";

/** Colouring more than this would stall a phone. */
const LONGEST_HIGHLIGHTED = 20_000;

export const CodeBlock = memo(function CodeBlock({ code, language }: { code: string; language?: string }) {
  const [coloured, setColoured] = useState({ code: "", tokens: [] as Token[] });

  useEffect(() => {
    if (!language || code.length > LONGEST_HIGHLIGHTED) return;
    let current = true;
    import("./highlight")
      .then(({ highlight }) => highlight(code, language))
      .then((tokens) => current && setColoured({ code, tokens }))
      // Without its colours the code is still all there.
      .catch(() => {});
    return () => {
      current = false;
    };
  }, [code, language]);

  // While code streams, what has been coloured stays so, and only the newest characters are plain.
  const done = code.startsWith(coloured.code) ? coloured : { code: "", tokens: [] };
  return (
    <div className="overflow-hidden rounded-xl border bg-card">
      <div className="flex items-center justify-between pl-3.5 text-muted-foreground text-xs">
        <span className="truncate">{language ?? "text"}</span>
        <CopyButton text={code} label="Copy code" className="-outline-offset-2 [&_svg]:size-4" />
      </div>
      <Scrollable dir="ltr">
        <pre className="w-fit px-3.5 pb-3.5 text-[0.8125rem] leading-relaxed">
          <code>
            {done.tokens.map(({ text, style }, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: a token is known by its place
              <span key={index} style={style} className="token">
                {text}
              </span>
            ))}
            {code.slice(done.code.length)}
          </code>
        </pre>
      </Scrollable>
    </div>
  );
});
