import { AppError } from "@/engine/errors";
import { LIMITS } from "@/engine/limits";
import { isSurfaceFault } from "@/engine/surfaces/fault";
import type { HeardFile } from "@/engine/surfaces/message";
import { SURFACE_NAMES } from "@/engine/surfaces/surface";
import { formatBytes } from "@/engine/text/format-bytes";
import { CHAT_APPS } from "../apps";
import type { Station } from "../station";

/** A file's bytes, as far as the limit. A refusal is an `AppError`; a fault that may pass is thrown as it is. */
export async function* download(
  { bot, surface, note }: Station,
  file: HeardFile,
): AsyncGenerator<Uint8Array> {
  const most = Math.min(CHAT_APPS[surface].fileBytes.down, LIMITS.uploadFileBytes);
  function tooLarge(): AppError {
    const rule = `a0p can fetch at most ${formatBytes(most)} from ${SURFACE_NAMES[surface]}`;
    note("oversized_file", `${rule}.`);
    return new AppError("too_large", `${file.name} is too large: ${rule}. Upload it under Files in a0p.`);
  }

  if ((file.size ?? 0) > most) throw tooLarge();
  try {
    let size = 0;
    for await (const chunk of await bot.download(file)) {
      size += chunk.length;
      if (size > most) throw tooLarge();
      yield chunk;
    }
  } catch (error) {
    if (!isSurfaceFault(error)) throw error;
    if (error.kind === "too_large") throw tooLarge();
    if (error.kind !== "refused" && error.kind !== "gone") throw error;
    throw new AppError("upstream", `${file.name} could not be fetched. ${error.message}`);
  }
}
