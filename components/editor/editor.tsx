import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit, LanguageDescription } from "@codemirror/language";
import { languages } from "@codemirror/language-data";
import { search, searchKeymap } from "@codemirror/search";
import { Annotation, Compartment, EditorState } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { DAY_MS } from "@/engine/calendar";
import type { CodeEditorProps, EditorSelection } from "./editor-props";
import { theme } from "./theme";

/** On a change that came in as `value`, which its owner need not be told of. */
const given = Annotation.define<true>();

/** Somebody who tabs in can tab on. Tab indents only after a click or another key, which ends a timed focus mode. */
const tabPassesThrough = EditorView.domEventObservers({
  focus: ({ relatedTarget }, view) => view.setTabFocusMode(relatedTarget ? DAY_MS : false),
  click: (_event, view) => view.setTabFocusMode(false),
});

function selectionIn({ doc, selection: { main } }: EditorState): EditorSelection {
  const first = doc.lineAt(main.from);
  // Whole lines are selected up to the start of the next.
  const last = doc.lineAt(Math.max(main.from, main.to - 1));
  const text = main.empty ? first.text : doc.sliceString(main.from, main.to);
  return { fromLine: first.number, toLine: last.number, text };
}

/** Only what differs is replaced, so the cursor and the scroll position stay. */
function difference(from: string, to: string) {
  const shorter = Math.min(from.length, to.length);
  let start = 0;
  while (start < shorter && from[start] === to[start]) start++;
  let end = 0;
  while (end < shorter - start && from.at(-end - 1) === to.at(-end - 1)) end++;
  return { from: start, to: from.length - end, insert: to.slice(start, to.length - end) };
}

const indentOf = (text: string) => /^(\t| {4}| {2})\s*\S/m.exec(text)?.[1] ?? "  ";

export function Editor(props: CodeEditorProps) {
  const { path, value, label, language, readOnly = false, reveal } = props;
  const parent = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView>();
  const [slots] = useState(() => ({ language: new Compartment(), access: new Compartment() }));

  const save = useEffectEvent(() => {
    props.onSave?.();
    return Boolean(props.onSave);
  });
  const ask = useEffectEvent(({ state }: EditorView) => {
    props.onAsk?.(selectionIn(state));
    return Boolean(props.onAsk);
  });
  const changed = useEffectEvent((text: string) => props.onChange?.(text));
  const selected = useEffectEvent((state: EditorState) =>
    props.onSelect?.(state.selection.main.empty ? undefined : selectionIn(state)),
  );
  const create = useEffectEvent(
    (element: HTMLElement) =>
      new EditorView({
        parent: element,
        doc: value,
        extensions: [
          theme,
          EditorView.lineWrapping,
          // The browser's own selection vanishes with the focus, as while an instruction for it is typed.
          drawSelection(),
          lineNumbers(),
          highlightActiveLineGutter(),
          highlightSpecialChars(),
          history(),
          search({ top: true }),
          bracketMatching(),
          indentOnInput(),
          indentUnit.of(indentOf(value)),
          slots.language.of([]),
          slots.access.of(EditorView.contentAttributes.of({ "aria-label": label })),
          keymap.of([
            { key: "Mod-s", run: save },
            { key: "Mod-k", run: ask },
            ...[defaultKeymap, historyKeymap, searchKeymap].flat(),
            indentWithTab,
          ]),
          tabPassesThrough,
          EditorView.updateListener.of(({ state, docChanged, selectionSet, transactions }) => {
            if (docChanged && !transactions.some((each) => each.annotation(given)))
              changed(state.doc.toString());
            if (docChanged || selectionSet) selected(state);
          }),
        ],
      }),
  );

  useEffect(() => {
    if (!parent.current) return;
    const created = create(parent.current);
    setView(created);
    return () => created.destroy();
  }, []);

  useEffect(() => {
    const shown = view?.state.doc.toString() ?? value;
    if (shown !== value) view?.dispatch({ changes: difference(shown, value), annotations: given.of(true) });
  }, [view, value]);

  useEffect(() => {
    const attributes = EditorView.contentAttributes.of({
      "aria-label": label,
      "aria-description": "To leave, press Escape and then Tab.",
      tabindex: "0",
    });
    view?.dispatch({ effects: slots.access.reconfigure([attributes, EditorState.readOnly.of(readOnly)]) });
  }, [view, slots, label, readOnly]);

  useEffect(() => {
    const found = language
      ? LanguageDescription.matchLanguageName(languages, language)
      : LanguageDescription.matchFilename(languages, path.split("/").at(-1) ?? "");
    found
      ?.load()
      .then((support) => view?.dispatch({ effects: slots.language.reconfigure(support) }))
      // Without its colours the text can still be edited.
      .catch(() => {});
  }, [view, slots, path, language]);

  useEffect(() => {
    if (!view || !reveal) return;
    const { from } = view.state.doc.line(Math.min(Math.max(1, reveal.line), view.state.doc.lines));
    view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
  }, [view, reveal]);

  // iOS zooms in on a field whose text is under 16 px.
  return (
    <div
      ref={parent}
      dir="ltr"
      className="h-full min-h-0 overflow-hidden pointer-coarse:text-base text-[0.8125rem]"
    />
  );
}
