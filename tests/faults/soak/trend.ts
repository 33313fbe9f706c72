/** Caches fill and code is compiled in the first third of a run, which is therefore not judged. */
const WARM_UP_SHARE = 1 / 3;

interface Point {
  minute: number;
  mib: number;
}

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The least-squares line through the points after the warm-up. It is flat if it rises by at most `allowedMiB`. */
export function trendOf(all: Point[], allowedMiB: number) {
  const last = all.at(-1).minute;
  const points = all.filter(({ minute }) => minute >= last * WARM_UP_SHARE);
  const middle = {
    minute: mean(points.map(({ minute }) => minute)),
    mib: mean(points.map(({ mib }) => mib)),
  };
  const perMinute =
    mean(points.map(({ minute, mib }) => (minute - middle.minute) * (mib - middle.mib))) /
    mean(points.map(({ minute }) => (minute - middle.minute) ** 2));
  const at = (minute: number) => middle.mib + perMinute * (minute - middle.minute);
  const [from, to] = [at(points[0].minute), at(last)];
  return { from, to, perMinute, isFlat: to - from <= allowedMiB };
}
