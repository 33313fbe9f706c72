import { useEffect, useState } from "react";
import { listRepoFilesAction } from "@/app/(app)/code/actions";
import { callAction } from "@/components/browser/call-action";
import { isComposing } from "@/components/browser/is-composing";
import { useFetched } from "@/components/browser/use-fetched";
import { MarkedLine } from "@/components/files/marked-line";
import { Alert } from "@/components/ui/alert";
import { Input } from "@/components/ui/input";
import { Sheet } from "@/components/ui/sheet";
import type { ActionResult } from "@/engine/errors";
import type { SearchResults } from "@/engine/files/schemas";
import { withinRepo } from "./links";

const NAMES_SHOWN = 100;
const TYPING_MS = 300;
const ROW =
  "-outline-offset-2 wrap-anywhere block min-h-11 w-full rounded-xl px-2.5 py-1.5 text-left text-sm hover:bg-muted";

interface FinderSheetProps {
  repo: string;
  words: string;
  onOpen(path: string, line?: number): void;
  onClose(): void;
}

/** The repository's files by name, and the lines that hold some words. */
export function FinderSheet({ repo, words, onOpen, onClose }: FinderSheetProps) {
  const [typed, setTyped] = useState(words);
  const [q, setQ] = useState(words);
  const [listed, setListed] = useState<ActionResult<string[]>>();
  const found = useFetched<SearchResults>(
    q ? `/api/files/search?${new URLSearchParams({ q, path: repo })}` : undefined,
    0,
  );

  useEffect(() => void callAction(listRepoFilesAction({ repo })).then(setListed), [repo]);
  useEffect(() => {
    const timer = setTimeout(setQ, TYPING_MS, typed.trim());
    return () => clearTimeout(timer);
  }, [typed]);

  const wanted = typed.trim().toLowerCase();
  const named = (listed?.ok ? listed.data : []).filter((path) =>
    withinRepo(repo, path).toLowerCase().includes(wanted),
  );
  const lines = found.data?.lines ?? [];
  const error = listed?.ok === false ? listed.error : found.error;
  const isSearching = !listed || q !== typed.trim() || (q !== "" && !found.data);
  const isPartial = named.length > NAMES_SHOWN || found.data?.incomplete;

  return (
    <Sheet open onOpenChange={onClose} title="Find in the repository" className="h-[70dvh] px-3 pt-0">
      <div className="sticky top-0 bg-card px-1 py-2">
        <Input
          type="search"
          aria-label="Name or text"
          placeholder="A file's name, or text in it"
          autoCapitalize="none"
          autoCorrect="off"
          data-autofocus={matchMedia("(pointer: fine)").matches || undefined}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || isComposing(event.nativeEvent) || !named[0]) return;
            event.preventDefault();
            onOpen(named[0]);
          }}
        />
      </div>
      {error && <Alert variant="destructive">{error.message}</Alert>}
      <ul aria-label="Found">
        {named.slice(0, NAMES_SHOWN).map((path) => (
          <li key={path}>
            <button type="button" className={ROW} onClick={() => onOpen(path)}>
              {withinRepo(repo, path)}
            </button>
          </li>
        ))}
        {lines.map(({ path, line, text }) => (
          <li key={`${path}:${line}`}>
            <button type="button" className={ROW} onClick={() => onOpen(path, line)}>
              <span className="block text-muted-foreground text-xs">
                {withinRepo(repo, path)}, line {line}
              </span>
              <span className="line-clamp-2 font-mono">
                <MarkedLine text={text} q={q} />
              </span>
            </button>
          </li>
        ))}
      </ul>
      <p role="status" className="px-2.5 py-3 text-muted-foreground text-sm">
        {error
          ? ""
          : isSearching
            ? "Searching…"
            : isPartial
              ? "There is more. Type to narrow it down."
              : named.length + lines.length === 0 && "Nothing found."}
      </p>
    </Sheet>
  );
}
