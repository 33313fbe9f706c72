import { NotFound } from "@/components/shell/not-found";

export default function HubRunNotFound() {
  return <NotFound what="hub run" />;
}
