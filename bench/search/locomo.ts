import { LOCOMO, readData } from "../shared-data";

interface Turn {
  dia_id: string;
  speaker: string;
  text: string;
}

interface Sample {
  sample_id: string;
  conversation: Record<string, unknown>;
  qa: { question: string; category: number; evidence: string[] }[];
}

/** From "1:56 pm on 8 May, 2023". */
function instantOf(written: string): number {
  const [time, day = ""] = written.split(" on ");
  return Date.parse(`${day.replace(",", "")} ${time} UTC`);
}

/** One conversation for each dated sitting, in a0p's plain import format. Captions of pictures are left out. */
function sittingsOf({ conversation }: Sample) {
  return Object.keys(conversation)
    .filter((key) => /^session_\d+$/.test(key))
    .map((title) => {
      const createdAt = new Date(instantOf(String(conversation[`${title}_date_time`]))).toISOString();
      const messages = (conversation[title] as Turn[]).map(
        ({ dia_id: id, speaker: name, text: content }) => ({
          ...{ id, name, content, createdAt },
          role: name === conversation.speaker_a ? "user" : "assistant",
        }),
      );
      return { title, messages };
    });
}

export function locomoSamples() {
  const text = readData(LOCOMO);
  const samples: Sample[] | undefined = text && JSON.parse(text);
  return samples?.map((sample) => ({
    id: sample.sample_id,
    conversations: sittingsOf(sample),
    // Evidence that matches no turn stays, and counts as missed.
    questions: sample.qa.filter(({ category, evidence }) => category <= 4 && evidence.length > 0),
  }));
}
