import { AutoRefresh } from "@/components/console/auto-refresh";
import { Alert } from "@/components/ui/alert";

export function SketchProgress({ left = 0, problem }: { left?: number; problem?: string }) {
  if (problem) return <Alert variant="destructive">Search by meaning is held up. {problem}.</Alert>;
  if (left === 0) return <Alert variant="success">All of memory can be searched by meaning.</Alert>;
  return (
    <>
      <Alert>{left.toLocaleString("en")} more to embed. Until then they are found by their words.</Alert>
      <AutoRefresh seconds={3} />
    </>
  );
}
