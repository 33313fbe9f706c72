import type { Ears } from "../bot";
import { handOn, type Reading } from "./reading";

const FRESH_SECONDS = 300;

/** The refusal of a webhook call, unless it was signed, and within five minutes of now. `hint` is for a wrong signature. */
export function refuseUnsigned(
  signed: boolean,
  timestamp: string,
  ears: Ears,
  hint: string,
): Response | undefined {
  if (signed && Math.abs(Date.now() / 1000 - Number(timestamp)) <= FRESH_SECONDS) return undefined;
  ears.note(
    "bad_signature",
    signed ? "Its time was more than five minutes off. If this repeats, check the server's clock." : hint,
  );
  return new Response("The signature is wrong or too old.", { status: 401 });
}

/** Gives `acknowledgement` only once the reading is stored. */
export const acknowledgeOnceHeard = (reading: Reading, ears: Ears, acknowledgement: Response) =>
  handOn(reading, ears).then(
    () => acknowledgement,
    () => new Response("It could not be stored.", { status: 503 }),
  );
