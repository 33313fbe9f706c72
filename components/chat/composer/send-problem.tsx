import { Alert } from "@/components/ui/alert";
import type { ErrorBody } from "@/engine/errors";
import { Remedy } from "./remedy";

export function SendProblem({ error }: { error: ErrorBody | undefined }) {
  if (!error) return null;
  return (
    <Alert variant="destructive" className="mb-2">
      {error.code === "unauthenticated" ? "You are signed out. What you wrote is kept." : error.message}
      <Remedy code={error.code} />
    </Alert>
  );
}
