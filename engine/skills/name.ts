import { sliceWhole } from "@/engine/text/clip";
import { SKILL_LIMITS } from "./skill";

/** The nearest name that the format allows, or "" if there is none. Other scripts than Latin keep their letters. */
export function toSkillName(written: string): string {
  const plain = written
    .normalize("NFKD")
    .toLowerCase()
    .replace(/(?<=[a-z])\p{M}+/gu, "")
    .normalize("NFC")
    .replace(/[\p{M}\p{Default_Ignorable_Code_Point}]/gu, "")
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-/, "");
  return sliceWhole(plain, 0, SKILL_LIMITS.nameChars).replace(/-$/, "");
}

/** The skill that a stored tool call names, or "". An imported call may hold anything. */
export const nameInCall = (input: unknown) =>
  toSkillName(String((input as { name?: unknown } | null)?.name ?? ""));

const CALL = /^\s*\/([\p{L}\p{N}][\p{L}\p{N}_-]{0,63})(?=[,:.!?]?(?:\s|$))/u;

/** The name in a message that starts with `/name`. A path goes on with a slash or a file's ending, and gives none. */
export function calledName(message: string): string | undefined {
  const written = CALL.exec(message)?.[1];
  return (written && toSkillName(written)) || undefined;
}

const ROOT_FOLDERS = new Set(
  `api app applications bin boot data dev etc home lib lib64 library media mnt nix opt private proc root run sbin snap
  srv sys system tmp users usr v1 var volumes workspace`.split(/\s+/),
);

/** "/tmp is full" calls no skill, unless one has that name. */
export const isRootFolder = (name: string) => ROOT_FOLDERS.has(name);
