import { lazy, Suspense } from "react";

export interface ProseProps {
  text: string;
  streaming: boolean;
}

export const loadMarkdown = () => import("./markdown");

function PlainText({ text }: ProseProps) {
  return <p className="whitespace-pre-wrap">{text}</p>;
}

const Markdown = lazy(() =>
  loadMarkdown().then(
    (module) => ({ default: module.Markdown }),
    () => ({ default: PlainText }),
  ),
);

/** Markdown, and plain text until its renderer has loaded or if it cannot. */
export function Prose(props: ProseProps) {
  return (
    <div className="prose">
      <Suspense fallback={<PlainText {...props} />}>
        <Markdown {...props} />
      </Suspense>
    </div>
  );
}
