import { AutoRefresh } from "@/components/console/auto-refresh";
import { Alert } from "@/components/ui/alert";
import { counted } from "@/engine/text/counted";

interface Progress {
  left?: number;
  refused?: number;
  problem?: string;
}

export function SketchProgress({ left = 0, refused = 0, problem }: Progress) {
  if (problem) return <Alert variant="destructive">Search by meaning is held up. {problem}.</Alert>;
  if (left === 0 && refused > 0)
    return (
      <Alert>
        Memory can be searched by meaning, except for what the model refused: {counted(refused, "passage")},
        found by words alone.
      </Alert>
    );
  if (left === 0) return <Alert variant="success">All of memory can be searched by meaning.</Alert>;
  return (
    <>
      <Alert>{left.toLocaleString("en")} more to embed. Until then they are found by their words.</Alert>
      <AutoRefresh seconds={3} />
    </>
  );
}
