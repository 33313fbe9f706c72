import { buffer } from "node:stream/consumers";
import { AUTOMATION_LIMITS } from "@/engine/automation/automation";
import { AppError } from "@/engine/errors";
import { filesOfForm } from "@/lib/attachments/upload-form";
import { checkInput } from "@/lib/http/check-input";
import { decodeText } from "@/lib/skills/decode-text";
import { newAutomation } from "./schemas";

const FORM_BYTES = 4096;

const tooLarge = () =>
  new AppError(
    "too_large",
    `A spec may be at most ${AUTOMATION_LIMITS.specChars.toLocaleString("en")} characters.`,
  );

/** The text of the one file of a multipart request, in whatever encoding it was saved. */
export async function readSpecFile(request: Request): Promise<{ spec: string }> {
  const limit = { bytes: AUTOMATION_LIMITS.specBytes + FORM_BYTES, error: tooLarge };
  const files: Buffer[] = [];
  for await (const { content } of filesOfForm(request, { files: 1, limit }))
    files.push(content instanceof Uint8Array ? Buffer.from(content) : await buffer(content));
  const [file, another] = files;
  if (!file || another) throw new AppError("invalid", "Send one file at a time.");
  const spec = await decodeText(file);
  if (spec === undefined || /^(%PDF-|\{\\rtf)/.test(spec))
    throw new AppError(
      "invalid",
      "This file is not plain text. Save the spec as Markdown or text, or paste it.",
    );
  return checkInput(newAutomation.pick({ spec: true }), { spec });
}
