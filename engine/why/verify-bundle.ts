import type { Sha256 } from "@/engine/audit/chain";
import { linkProblem } from "@/engine/audit/verify-chain";
import { type Bundle, bundleDigest, bundleStatement } from "./bundle";
import { checkTimeline } from "./check-timeline";
import { linksOfTurn } from "./turn-events";

export type BundleVerdict =
  | { valid: false; problem: string }
  | {
      valid: true;
      /** How many of the links are the turn's own. */
      ownEvents: number;
      /** What rests on the signature alone, since no event in the bundle has the content to bear it out. */
      onlySigned: string[];
    };

interface BundlePorts {
  sha256: Sha256;
  isSigned(statement: string, signature: string): boolean;
}

function chainProblem({ after, links }: Bundle, sha256: Sha256): string | undefined {
  let previous = after;
  for (const link of links) {
    const problem = linkProblem(previous, link, { sha256 });
    if (problem) return problem;
    previous = { seq: previous.seq + 1, hash: link.hash };
  }
  return undefined;
}

/** The signature would show any change on its own. It comes last, since the other checks can say where it is. */
export function verifyBundle(bundle: Bundle, { sha256, isSigned }: BundlePorts): BundleVerdict {
  const invalid = (problem: string) => ({ valid: false as const, problem });
  const broken = chainProblem(bundle, sha256);
  if (broken) return invalid(broken);

  const own = linksOfTurn(bundle.links, bundle.timeline);
  if (own.length === 0) return invalid("None of the events is of the turn in the timeline.");
  const claims = checkTimeline(bundle.timeline, own, sha256);
  const untrue = claims.find(({ holds }) => holds === false);
  if (untrue) return invalid(`The timeline and the events differ on ${untrue.what}.`);

  if (!isSigned(bundleStatement(bundleDigest(bundle, sha256)), bundle.signature))
    return invalid("The signature does not fit: the bundle was changed after it was signed.");
  const onlySigned = new Set(claims.flatMap(({ what, holds }) => (holds ? [] : what)));
  return { valid: true, ownEvents: own.length, onlySigned: [...onlySigned] };
}
