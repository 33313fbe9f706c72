import { ImageOff, Square, SquareCheck } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { type Components, type ExtraProps, Streamdown } from "streamdown/core";
import { Scrollable } from "@/components/ui/scrollable";
import { CodeBlock } from "./code-block";
import type { ProseProps } from "./prose";

type Element = NonNullable<ExtraProps["node"]>;

function OutsideLink({ href, children }: { href?: unknown; children?: ReactNode }) {
  if (typeof href !== "string" || !/^(https?:\/\/|mailto:)/i.test(href)) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

/** Loading an image would send its address, and whatever a model was tricked into putting there, to its host. */
function BlockedImage({ src, alt }: ComponentProps<"img">) {
  return (
    <OutsideLink href={src}>
      <ImageOff aria-hidden className="mr-1 inline size-4 align-[-0.15em]" />
      {alt ? `${alt} (image not loaded)` : "Image not loaded"}
    </OutsideLink>
  );
}

function Fence({ node }: ExtraProps) {
  const code = node?.children[0] as Element | undefined;
  const text = code?.children.map((child) => (child.type === "text" ? child.value : "")).join("") ?? "";
  const language = String(code?.properties.className ?? "").match(/language-([^\s,]+)/)?.[1];
  return <CodeBlock code={text.replace(/\n$/, "")} language={language} />;
}

function Table({ children }: ComponentProps<"table">) {
  return (
    <Scrollable>
      <table>{children}</table>
    </Scrollable>
  );
}

function TaskMark({ checked }: ComponentProps<"input">) {
  const Icon = checked ? SquareCheck : Square;
  return (
    <Icon
      role="img"
      aria-label={checked ? "Done" : "To do"}
      className="-ms-6 me-1 inline size-4 align-[-0.15em]"
    />
  );
}

/** Drawn as bare tags, which prose.css styles, in place of Streamdown's own look. */
const BARE_TAGS =
  "p ul ol li hr strong blockquote code thead tbody tr th td sup sub section h1 h2 h3 h4 h5 h6";

const COMPONENTS = {
  ...Object.fromEntries(BARE_TAGS.split(" ").map((tag) => [tag, tag])),
  a: OutsideLink,
  img: BlockedImage,
  input: TaskMark,
  pre: Fence,
  table: Table,
} as Components;

/** With no plugin to parse it, raw HTML stays text. Only `a` and `img` use an address, and both check it. */
const NO_PLUGINS: [] = [];

export function Markdown({ text, streaming }: ProseProps) {
  return (
    <Streamdown
      components={COMPONENTS}
      rehypePlugins={NO_PLUGINS}
      isAnimating={streaming}
      parseIncompleteMarkdown={streaming}
      className="prose-blocks space-y-0"
    >
      {text}
    </Streamdown>
  );
}
