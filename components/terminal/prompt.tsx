import { CornerDownLeft } from "lucide-react";
import { type KeyboardEvent, useEffect, useState } from "react";
import { completePathAction } from "@/app/(app)/terminal/actions";
import { callAction } from "@/components/browser/call-action";
import { isComposing } from "@/components/browser/is-composing";
import { useHydrated } from "@/components/browser/use-hydrated";
import { ExactText } from "@/components/chat/messages/exact-text";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Textarea } from "@/components/ui/textarea";
import { completeLine, wordAtEnd } from "@/engine/terminal/complete";
import { type Key, KeyRow } from "./key-row";
import { useLine } from "./use-line";

interface PromptProps {
  machine: string;
  cwd: string;
  typed: readonly string[];
  /** Resolves to why it was not run. */
  onRun(line: string): Promise<string | undefined>;
  /** False if nothing was running in the foreground. */
  onInterrupt(): boolean;
}

export function Prompt({ machine, cwd, typed, onRun, onInterrupt }: PromptProps) {
  const line = useLine(typed);
  const [pending, setPending] = useState(false);
  const [error, setError] = useState<string>();
  const [offered, setOffered] = useState<{ line: string; names: string[] }>();
  const isAlive = useHydrated();

  useEffect(() => {
    if (matchMedia("(pointer: fine)").matches) line.field.current?.focus();
  }, [line.field]);

  async function run() {
    const sent = line.text;
    if (pending || !sent.trim()) return;
    setPending(true);
    setError(undefined);
    line.edit("");
    const refusal = await onRun(sent);
    setPending(false);
    setError(refusal);
    if (refusal && !line.field.current?.value) line.edit(sent);
  }

  async function complete() {
    const { before, after } = line.aroundCursor();
    const result = await callAction(completePathAction({ machine, cwd, word: wordAtEnd(before).word }));
    if (!result.ok) return setError(result.error.message);
    if (line.aroundCursor().before !== before) return;
    const { names, more } = result.data;
    const completed = more ? before : completeLine(before, names);
    line.put(completed, after);
    setOffered(names.length === 1 ? undefined : { line: completed + after, names });
  }

  function press(key: Key) {
    if (key === "Tab") void complete();
    else if (key === "Ctrl-C") onInterrupt() || line.put("");
    else if (key === "ArrowUp" || key === "ArrowDown") line.recall(key === "ArrowUp" ? 1 : -1);
    else line.move(key === "ArrowLeft" ? -1 : 1);
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (isComposing(event.nativeEvent) || event.shiftKey) return;
    const { before, after } = line.aroundCursor();
    const isSelecting = before + after !== line.text;
    if (event.key === "Enter") void run();
    // On an empty line, Tab moves the focus as it does elsewhere.
    else if (event.key === "Tab" && line.text) press("Tab");
    else if (event.key === "c" && event.ctrlKey && !isSelecting) press("Ctrl-C");
    else if (event.key === "ArrowUp" && !before.includes("\n")) press("ArrowUp");
    else if (event.key === "ArrowDown" && !after.includes("\n")) press("ArrowDown");
    else return;
    event.preventDefault();
  }

  function type(text: string) {
    const { before, after } = line.aroundCursor();
    line.put(before + text, after);
  }

  function take(name: string) {
    const { before, after } = line.aroundCursor();
    line.put(completeLine(before, [name]), after);
  }

  return (
    <div className="mx-auto flex w-full max-w-4xl flex-col pb-1 md:pb-4">
      {error && (
        <Alert variant="destructive" className="mx-3 mt-2">
          {error}
        </Alert>
      )}
      {offered?.line === line.text && (
        <fieldset
          aria-label="Completions"
          className="flex max-h-32 min-w-0 flex-wrap gap-1.5 overflow-y-auto px-3 pt-2"
        >
          {offered.names.length === 0 && (
            <p className="text-muted-foreground text-sm">No file begins like that.</p>
          )}
          {offered.names.map((name) => (
            <Button
              key={name}
              variant="secondary"
              size="sm"
              className="wrap-anywhere max-w-full whitespace-pre-wrap font-mono"
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => take(name)}
            >
              <ExactText>{name}</ExactText>
            </Button>
          ))}
        </fieldset>
      )}
      <div className="flex items-end gap-2 px-3 pt-2">
        <Textarea
          ref={line.field}
          rows={1}
          aria-label="Command"
          placeholder="Type a command"
          className="py-2 font-mono"
          enterKeyHint="go"
          autoCapitalize="none"
          autoComplete="off"
          autoCorrect="off"
          spellCheck={false}
          value={line.text}
          onChange={({ target }) => line.edit(target.value)}
          onKeyDown={onKeyDown}
        />
        <Button
          size="icon"
          aria-label="Run"
          pending={pending}
          disabled={!isAlive}
          onMouseDown={(event) => event.preventDefault()}
          onClick={run}
        >
          <CornerDownLeft />
        </Button>
      </div>
      <KeyRow onKey={press} onText={type} />
    </div>
  );
}
