import { NotFound } from "@/components/shell/not-found";

export default function AnswerNotFound() {
  return <NotFound what="answer" />;
}
