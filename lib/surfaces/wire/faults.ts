import { type FaultKind, isSurfaceFault, SurfaceFault } from "@/engine/surfaces/fault";
import { networkFailure } from "@/lib/network/network-failure";

export const isFault = (error: unknown, kind: FaultKind): boolean =>
  isSurfaceFault(error) && error.kind === kind;

/** For `.catch`: a fault of this kind gives undefined. */
export const despite =
  (kind: FaultKind) =>
  (error: unknown): undefined => {
    if (!isFault(error, kind)) throw error;
  };

export const unreachable = (app: string, error: unknown): SurfaceFault =>
  new SurfaceFault(
    "passing",
    error instanceof Error && error.name === "TimeoutError"
      ? `${app} did not answer in time.`
      : networkFailure(error, app).message,
  );

export const slowDown = (app: string, waitMs: number): SurfaceFault =>
  new SurfaceFault("wait", `${app} asked a0p to slow down.`, Math.ceil(waitMs) || 1000);

export function statusFault(app: string, status: number): SurfaceFault {
  if (status === 413) return new SurfaceFault("too_large", `The file is larger than ${app} takes.`);
  return status >= 500 || status === 408
    ? new SurfaceFault("passing", `${app} failed with the status ${status}.`)
    : new SurfaceFault("refused", `${app} refused the call with the status ${status}.`);
}
