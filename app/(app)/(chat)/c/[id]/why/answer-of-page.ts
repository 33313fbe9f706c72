import { notFound } from "next/navigation";
import { type AnswerRef, answerParams } from "@/lib/why/schemas";
import { decodeId } from "../../../page-data";

export function answerOfPage({ id, answerId }: AnswerRef): AnswerRef {
  const decoded = { id: decodeId(id), answerId: decodeId(answerId) };
  return answerParams.safeParse(decoded).data ?? notFound();
}
