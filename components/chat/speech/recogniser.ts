/** The part of `SpeechRecognition` that dictation uses. TypeScript's DOM types lack it. */
export interface Recognition {
  lang: string;
  continuous: boolean;
  interimResults: boolean;
  onresult: ((event: { results: SpeechRecognitionResultList }) => void) | null;
  onerror: ((event: { error: string }) => void) | null;
  onend: (() => void) | null;
  start(): void;
  stop(): void;
  abort(): void;
}

type Recognisers = Partial<Record<"SpeechRecognition" | "webkitSpeechRecognition", new () => Recognition>>;

/** Over plain HTTP the API may be there, but the microphone is always refused. */
export function recogniser() {
  const { SpeechRecognition, webkitSpeechRecognition } = window as Recognisers;
  return isSecureContext ? (SpeechRecognition ?? webkitSpeechRecognition) : undefined;
}
