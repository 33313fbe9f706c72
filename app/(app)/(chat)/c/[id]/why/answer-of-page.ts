import { notFound } from "next/navigation";
import { type AnswerRef, answerParams } from "@/lib/why/schemas";

/** A page gets its parameters still encoded, and a colon is the one such character in an id. */
export function answerOfPage({ id, answerId }: AnswerRef): AnswerRef {
  const decoded = { id: id.replaceAll("%3A", ":"), answerId: answerId.replaceAll("%3A", ":") };
  return answerParams.safeParse(decoded).data ?? notFound();
}
