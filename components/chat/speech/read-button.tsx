import { Square, Volume2 } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { toast } from "@/components/ui/toast";
import { chooseVoice } from "./choose-voice";
import { spokenProse } from "./spoken-prose";

const STOPPED = ["canceled", "interrupted"];

export function ReadButton({ text }: { text: string }) {
  const [reading, setReading] = useState(false);
  // Held, too, because Chrome sends no events for an utterance that has been collected.
  const speaking = useRef<SpeechSynthesisUtterance>(undefined);

  function hold(utterance?: SpeechSynthesisUtterance) {
    speaking.current = utterance;
    setReading(Boolean(utterance));
  }

  function start() {
    const pieces = spokenProse(text);
    if (pieces.length === 0) return toast("This answer has no words to read.");
    const voice = chooseVoice(speechSynthesis.getVoices(), pieces.join(" "), navigator.language);
    speechSynthesis.cancel();
    // All are queued within the tap, which iOS asks of speech, and one `cancel` ends them all.
    const utterances = pieces.map((piece) =>
      Object.assign(new SpeechSynthesisUtterance(piece), voice && { voice, lang: voice.lang }),
    );
    const last = utterances.at(-1);
    for (const utterance of utterances) {
      utterance.onend = () => speaking.current === utterance && hold();
      utterance.onerror = ({ error }) => {
        if (speaking.current !== last) return;
        hold();
        if (STOPPED.includes(error)) return;
        speechSynthesis.cancel();
        toast.error(`The browser could not read it aloud (${error}).`);
      };
    }
    hold(last);
    for (const utterance of utterances) speechSynthesis.speak(utterance);
  }

  function stop() {
    hold();
    speechSynthesis.cancel();
  }

  // Without its button, nothing could stop it.
  useEffect(() => () => speaking.current && speechSynthesis.cancel(), []);

  return (
    <Button
      variant="ghost"
      size="icon"
      aria-label="Read aloud"
      aria-pressed={reading}
      className="aria-pressed:text-primary [&_svg]:size-4"
      onClick={reading ? stop : start}
    >
      {reading ? <Square className="fill-current" /> : <Volume2 />}
    </Button>
  );
}
