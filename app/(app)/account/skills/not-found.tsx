import { NotFound } from "@/components/shell/not-found";

export default function SkillNotFound() {
  return <NotFound what="skill" />;
}
