import { NotFound } from "@/components/shell/not-found";

export default function PageNotFound() {
  return (
    <div className="flex min-h-dvh">
      <NotFound what="page" />
    </div>
  );
}
