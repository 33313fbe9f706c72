/** Divides `tokens` by share. What one does not need goes to the others, by theirs. */
export function shareTokens(claims: readonly { share: number; needs: number }[], tokens: number): number[] {
  const given = claims.map(() => 0);
  const modestFirst = [...claims.entries()].sort(([, a], [, b]) => a.needs * b.share - b.needs * a.share);
  let left = Math.max(0, tokens);
  for (const [place, [at, { share, needs }]] of modestFirst.entries()) {
    const shares = modestFirst.slice(place).reduce((sum, [, claim]) => sum + claim.share, 0);
    const taken = Math.min(needs, Math.floor(left * (shares > 0 ? share / shares : 1)));
    given[at] = taken;
    left -= taken;
  }
  return given;
}
