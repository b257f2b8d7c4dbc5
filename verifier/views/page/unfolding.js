// The abbreviations of version 2: a port of verifier/proof/unfolding.py, and of the ending that it uses.

const isDone = ({ goal, mine, theirs }) => mine.includes(0n) || (goal === "hold" && !theirs.length);

function potentialHolds({ turns, theirs }) {
  const { one, score, weights } = weigh(theirs);
  return score + (opens(turns) ? 0n : mostOf(weights)) < one;
}

function obviousPairs(sets) {
  const pairs = [];
  for (;;) {
    let [once, twice] = [0n, 0n];
    for (const set of sets) [once, twice] = [once | set, twice | (once & set)];
    const lone = sets.map((set) => set & ~twice).filter((own) => own & (own - 1n));
    if (!lone.length) return pairs;
    pairs.push(...lone.map((own) => pointsOf(own).slice(0, 2)));
    sets = leftOf(sets, 0n, union(lone));
  }
}

function pairedEnding(residual) {
  if (isDone(residual)) return stepOf("D");
  if (potentialHolds(residual)) return stepOf("W");
  const pairs = obviousPairs(residual.theirs);
  const rest = paired(residual, pairs);
  return pairs.length && potentialHolds(rest) ? stepOf("P", pairs.flat(), [stepOf(isDone(rest) ? "D" : "W")]) : null;
}

function spoilers(residual, line) {
  let found = maskOf(line.points);
  residual = passed(residual);
  for (const point of line.points) {
    residual = after(residual, point);
    const made = threats(residual.mine);
    found |= made | union(residual.theirs.filter((set) => sizeOf(set) === 2));
    residual = after(residual, lowest(made));
  }
  return found;
}

function blocked(residual, step, reply) {
  const later = after(residual, reply);
  for (const block of later.theirs.includes(0n) ? [] : step.blocks) {
    const ending = pairedEnding(after(later, block));
    if (ending) return has(pointsIn(later), block) ? moveStep(block, ending) : pairedEnding(later);
  }
  return null;
}
