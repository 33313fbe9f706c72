/** Code is compiled and caches fill during the warm-up. The cache of histories takes this much work, on any machine. */
const WARM_UP = { share: 1 / 3, work: 1500 };
const FEWEST_POINTS = 10;

interface Point {
  minute: number;
  /** Pieces of work so far. */
  done: number;
  mib: number;
}

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The least-squares line through the points after the warm-up, if there are enough. It is flat if it rises by at most `allowedMiB`. */
export function trendOf(all: Point[], allowedMiB: number) {
  const last = all.at(-1).minute;
  const points = all.filter(({ minute, done }) => minute >= last * WARM_UP.share && done >= WARM_UP.work);
  if (points.length < FEWEST_POINTS) return undefined;
  const middle = {
    minute: mean(points.map(({ minute }) => minute)),
    mib: mean(points.map(({ mib }) => mib)),
  };
  const perMinute =
    mean(points.map(({ minute, mib }) => (minute - middle.minute) * (mib - middle.mib))) /
    mean(points.map(({ minute }) => (minute - middle.minute) ** 2));
  const at = (minute: number) => middle.mib + perMinute * (minute - middle.minute);
  const [from, to] = [at(points[0].minute), at(last)];
  return { since: points[0].minute, from, to, perMinute, isFlat: to - from <= allowedMiB };
}
