import { sigmoid } from "@/engine/edcm/finding";

/** The third with the fewest votes and the third with the most. Turns that tie with a third's last one join it. */
export function outerThirds<Row extends { votes: number }>(rows: readonly Row[]) {
  const votes = rows.map((row) => row.votes).sort((a, b) => a - b);
  const third = Math.floor(votes.length / 3);
  const [few = 0, many = 0] = [votes[third - 1], votes[votes.length - third]];
  return { fewest: rows.filter((row) => row.votes <= few), most: rows.filter((row) => row.votes >= many) };
}

/** The chance that a score from `high` is above one from `low`. A tie counts half. */
export function auc(low: readonly number[], high: readonly number[]): number {
  let wins = 0;
  for (const a of high) for (const b of low) wins += a > b ? 1 : a === b ? 0.5 : 0;
  return wins / (low.length * high.length);
}

const STEPS = 3000;
const RATE = 1;
const SHRINK = 0.001;

/** Logistic regression by gradient descent, with an L2 penalty. The first weight is the offset. */
export function fitLogistic(rows: readonly { features: number[]; label: number }[]): number[] {
  const inputs = rows.map(({ features, label }) => ({ x: [1, ...features], label }));
  let weights = inputs[0]?.x.map(() => 0) ?? [];
  for (let step = 0; step < STEPS; step++) {
    const errors = inputs.map(
      ({ x, label }) => sigmoid(x.reduce((sum, each, at) => sum + each * (weights[at] ?? 0), 0)) - label,
    );
    weights = weights.map((weight, at) => {
      const slope =
        inputs.reduce((sum, { x }, row) => sum + (errors[row] ?? 0) * (x[at] ?? 0), 0) / inputs.length;
      return weight - RATE * (slope + (at > 0 ? SHRINK * weight : 0));
    });
  }
  return weights;
}
