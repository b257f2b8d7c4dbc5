// A port of verifier/proof/unfolding.py, which has the reasons. It unfolds only the steps that a game reaches.

const heaviestFirst = (points, sets) => {
  const { weights } = weigh(sets);
  return [...points].sort((a, b) => Number((weights.get(b) ?? 0n) - (weights.get(a) ?? 0n)));
};

// The step itself. Those that follow it stay as they are.
function inCoreRules(residual, step) {
  if (step.rule === "E") return pairedEnding(residual);
  if (!step.forks.length && !step.blocks.length) return step;
  const cases = step.blocks.length ? blockedCases(residual, step) : new Map();
  return {
    ...stepOf("R", [...step.points, ...cases.keys()], [...step.then, ...cases.values()], step.cited),
    shared: step.forks.map((line) => ({ step: stepOf("K", line), spoilers: spoilersOf(residual, line) })),
  };
}

function localWinBegun(residual, step) {
  if (isDone(residual)) return stepOf("D");
  const { symmetries, entries: wins } = step.zones;
  const [, , move, first, ...others] = wins.at(step.lemma);
  const domain = pointsOf(maskOf(symmetries[0] ?? []));
  const image = (point) => step.points[domain.indexOf(point)] ?? point;
  function followed(use) {
    const [number, symmetry] = use.slice(1).split("*").map(Number);
    return { ...step, lemma: number, points: (symmetries[symmetry] ?? domain).map(image) };
  }
  function repliesIn(later) {
    if (isDone(later)) return stepOf("D");
    const usual = followed(first);
    const cases = new Map(pointsOf(pointsIn(later)).map((point) => [point, usual]));
    for (let i = 0; i < others.length; i += 2) {
      const then = followed(others[i + 1]);
      for (const point of parseList(others[i]).map(image)) if (cases.has(point)) cases.set(point, then);
    }
    const open = pointsOf(unwonReplies(later));
    return stepOf("R", open, open.map((point) => cases.get(point)));
  }
  if (move === "-") return repliesIn(residual);
  const own = has(pointsIn(residual), image(Number(move))) ? image(Number(move)) : lowest(pointsIn(residual));
  return moveStep(own, repliesIn(after(residual, own)));
}

// The replies after which the prover does not win at once.
function unwonReplies(residual) {
  const own = threats(residual.mine);
  return pointsIn(residual) & (own ? threats(residual.theirs) | (sizeOf(own) === 1 ? own : 0n) : -1n);
}

function spoilersOf({ mine, theirs }, line) {
  let [found, block] = [maskOf(line), 0n];
  for (const point of line) {
    const own = bit(point) & ~block;
    [mine, theirs] = [leftOf(mine, own, block), leftOf(theirs, block, own)];
    const made = threats(mine);
    found |= made | union(theirs.filter((set) => sizeOf(set) === 2));
    block = made & -made;
  }
  return found;
}

function blockedCases(residual, step) {
  const cases = new Map();
  let answered = maskOf(step.points);
  const replies = pointsOf(openReplies(residual) & ~answered);
  for (const reply of heaviestFirst(replies, [...residual.mine, ...residual.theirs])) {
    const answer = dominators(residual, reply) & answered ? null : blocked(after(residual, reply), step.blocks);
    if (!answer) continue;
    cases.set(reply, answer);
    answered |= bit(reply);
  }
  return cases;
}

function blocked(residual, blocks) {
  if (residual.theirs.includes(0n)) return null;
  for (const block of heaviestFirst(blocks, residual.theirs)) {
    const ending = pairedEnding(after(residual, block));
    if (ending) return has(pointsIn(residual), block) ? moveStep(block, ending) : pairedEnding(residual);
  }
  return null;
}

// From here on the goal is `hold`, and the turns alternate.
function openReplies(residual) {
  const replies = unwonReplies(residual);
  const { one, score, weights } = weigh(residual.theirs);
  return score < one ? replies & maskOf([...weights.keys()].filter((p) => score + weights.get(p) >= one)) : replies;
}

function potentialHolds({ turns, theirs }) {
  const { one, score, weights } = weigh(theirs);
  return score + (opens(turns) ? 0n : mostOf(weights)) < one;
}

function pairedEnding(residual) {
  if (isDone(residual)) return stepOf("D");
  if (potentialHolds(residual)) return stepOf("W");
  const pairs = obviousPairs(residual.theirs);
  const rest = paired(residual, pairs);
  return pairs.length && potentialHolds(rest) ? stepOf("P", pairs.flat(), [stepOf(isDone(rest) ? "D" : "W")]) : null;
}

function obviousPairs(sets) {
  const pairs = [];
  for (;;) {
    let [once, twice] = [0n, 0n];
    for (const set of sets) [once, twice] = [once | set, twice | (once & set)];
    const lone = sets.map((set) => set & ~twice).filter((own) => own & (own - 1n));
    if (!lone.length) return pairs;
    pairs.push(...lone.map((own) => pointsOf(own).slice(0, 2)));
    const used = union(lone);
    sets = sets.filter((set) => !(set & used));
  }
}
