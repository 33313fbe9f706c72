import { useEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { toast } from "@/components/ui/toast";
import { joinHeard } from "./join-heard";
import { type Recognition, recogniser } from "./recogniser";

const PROBLEMS: Record<string, string> = {
  "not-allowed": "The microphone is blocked. Allow it in the browser's settings for this site.",
  "service-not-allowed": "Dictation is turned off in this browser or on this device.",
  "audio-capture": "No microphone was found.",
  "no-speech": "Nothing was heard. Try again, closer to the microphone.",
  network: "The browser could not reach its speech service.",
  "language-not-supported": "The browser cannot take dictation in its present language.",
};

/** Adds what is said to the end of `text`, as it is heard. */
export function useDictation(text: string, setText: (text: string) => void) {
  const [listening, setListening] = useState(false);
  const open = useRef<{ recognition: Recognition; written: string }>(undefined);

  // Typing or sending ends it: the next result would bring back the text as it was.
  useEffect(() => {
    if (!open.current || open.current.written === text) return;
    open.current.recognition.onresult = null;
    open.current.recognition.abort();
  }, [text]);
  useEffect(() => () => open.current?.recognition.abort(), []);

  function start() {
    const Recogniser = recogniser();
    if (!Recogniser || open.current) return;
    const recognition = new Recogniser();
    const session = { recognition, written: text };
    recognition.lang = navigator.language;
    recognition.interimResults = true;
    // When it listens on, Chrome on Android repeats all earlier words in each result.
    recognition.continuous = !/Android/.test(navigator.userAgent);
    recognition.onresult = ({ results }) => {
      const heard = Array.from(results, (result) => result[0]?.transcript ?? "");
      session.written = joinHeard(text, heard);
      // Drawn at once, or a render that lags one result behind would look like typing.
      flushSync(() => setText(session.written));
    };
    recognition.onerror = ({ error }) => {
      if (error !== "aborted") toast.error(PROBLEMS[error] ?? `Dictation failed (${error}).`);
    };
    recognition.onend = () => {
      open.current = undefined;
      setListening(false);
    };
    // Or the microphone would take down an answer that is being read aloud.
    window.speechSynthesis?.cancel();
    recognition.start();
    open.current = session;
    setListening(true);
  }

  return { listening, start, stop: () => open.current?.recognition.stop() };
}
