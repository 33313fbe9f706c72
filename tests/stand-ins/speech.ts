/** Runs in the page, in place of the browser's speech APIs. A test drives them through `window.speech`. */
export function installSpeech() {
  const speech = { recognition: undefined, queue: [] };

  class Recognition {
    start() {
      speech.recognition = this;
    }
    stop() {
      speech.recognition = undefined;
      setTimeout(() => this.onend());
    }
    abort() {
      this.fail("aborted");
    }
    hear(...pieces) {
      this.onresult?.({ results: pieces.map((transcript) => [{ transcript }]) });
    }
    fail(error) {
      this.onerror({ error });
      this.stop();
    }
  }

  const voices = [
    { name: "Remote", lang: "en-US", localService: false, default: true },
    { name: "Local", lang: "en-GB", localService: true, default: false },
  ];
  const synthesis = {
    getVoices: () => voices,
    speak: (utterance) => speech.queue.push(utterance),
    cancel() {
      for (const utterance of speech.queue.splice(0))
        setTimeout(() => utterance.onerror({ error: "canceled" }));
    },
  };
  class Utterance {
    constructor(text) {
      this.text = text;
    }
  }

  Object.assign(window, { speech, SpeechRecognition: Recognition, SpeechSynthesisUtterance: Utterance });
  Object.defineProperty(window, "speechSynthesis", { value: synthesis });
}

/** Runs in the page: a browser that has neither. */
export function removeSpeech() {
  for (const name of ["SpeechRecognition", "webkitSpeechRecognition", "speechSynthesis"])
    Object.defineProperty(window, name, { value: undefined });
}
