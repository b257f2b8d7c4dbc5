// A port of verifier/proof/follower.py, which has the reasons. The tests compare their traces.

const remark = (kind, points = [], number = "") => ({ kind, points, number });

function citedPlan(parsed, citation, outer, { pairs = [], twins = [] } = {}) {
  const { statement, step } = parsed.lemma(citation.lemma);
  const renaming = parsed.renaming(citation, outer);
  return { residual: shed(statement), step, renaming, lemma: citation.lemma, pairs, twins, parts: [], due: null };
}

const zoneOf = (parsed, plan) => maskOf(parsed.lemma(plan.lemma).points.map((point) => plan.renaming[point]));

function opened(parsed, plan) {
  for (;;) {
    plan = { ...plan, step: inCoreRules(plan.residual, plan.step) };
    const { residual, step, renaming } = plan;
    if (step.rule === "#") {
      plan = citedPlan(parsed, step, renaming, plan);
    } else if (step.rule === "A") {
      plan = { ...plan, residual: absorbed(residual, maskOf(step.points)), step: step.then[0] };
    } else if (step.rule === "P") {
      const own = step.points.flatMap((point, i) => (i % 2 ? [] : [[point, step.points[i + 1]]]));
      const pairs = [...plan.pairs, ...own.map((pair) => pair.map((point) => renaming[point]))];
      plan = { ...plan, residual: paired(residual, own), step: step.then[0], pairs };
    } else if (step.rule === "T") {
      const pair = step.points.map((point) => renaming[point]);
      const [pairs, twins] = [plan.pairs, plan.twins].map((known) => [...known, pair]);
      plan = { ...plan, residual: twinned(residual, step.points), step: step.then[0], pairs, twins };
    } else if (step.rule === "F" || step.rule === "K") {
      return { ...plan, step: firstThreat(residual, step) };
    } else if (step.rule === "Z") {
      return { ...plan, step: localWinBegun(residual, step) };
    } else if (step.rule === "H") {
      plan = { ...plan, step: guardBegun(residual, step) };
    } else if (step.rule === "S") {
      const parts = step.cited.map((cited) => citedPlan(parsed, cited, renaming));
      return { ...plan, parts: parts.map((part) => ({ zone: zoneOf(parsed, part), plan: opened(parsed, part) })) };
    } else {
      return "MRDWN".includes(step.rule) ? plan : unknownRule(step.rule);
    }
  }
}

function firstThreat(residual, line) {
  const [point, ...rest] = line.points;
  if (line.rule === "K" && !rest.length) return moveStep(point, stepOf("R"));
  const block = lowest(threats(after(residual, point).mine));
  return moveStep(point, stepOf("R", [block], [rest.length ? { ...line, points: rest } : line.then[0]]));
}

function hear(parsed, plan, point) {
  if (plan.pairs.some((pair) => pair.includes(point))) return [{ ...plan, due: point }, []];
  const { residual, step, renaming } = plan;
  if (step.rule === "S") {
    let remarks = [];
    const parts = plan.parts.map((part) => {
      if (!has(part.zone, point)) return part;
      const [later, inner] = hear(parsed, part.plan, point);
      remarks = [remark("part", pointsOf(part.zone)), ...inner];
      return { ...part, plan: later };
    });
    return [{ ...plan, parts, due: point }, remarks];
  }
  let own = renaming.indexOf(point);
  if (step.rule === "R") {
    const [later, remarks] = settle(parsed, plan, own);
    return [opened(parsed, later), remarks];
  }
  const points = pointsIn(residual);
  if (step.rule === "N" && points && !has(points, own)) own = lowest(points);
  return [{ ...plan, residual: after(residual, own) }, []];
}

function settle(parsed, plan, own) {
  const { residual, step, renaming } = plan;
  const [later, points] = [after(residual, own), pointsIn(residual)];
  const going = (then) => [{ ...plan, residual: later, step: then }, []];
  if (step.points.includes(own)) return going(step.then[step.points.indexOf(own)]);
  const shared = step.shared.find(({ spoilers }) => !has(spoilers, own));
  if (shared) return [{ ...plan, residual: later, step: shared.step }, [remark("unspoilt", [renaming[own]])]];
  for (const cited of step.cited) {
    const zone = citedPlan(parsed, cited, renaming, plan);
    if (!(has(points, own) && has(zoneOf(parsed, zone), renaming[own]))) {
      return [zone, [remark("zone", [renaming[own]])]];
    }
  }
  if (isDone(later)) return going(stepOf("D"));
  const wins = threats(later.mine);
  if (wins && opens(later.turns) && (later.goal === "hold" || later.budget >= 1)) {
    return going(moveStep(lowest(wins), stepOf("D")));
  }
  const { score, one } = weigh(later.theirs);
  if (later.goal === "hold" && alternates(residual.turns) && score < one) return going(stepOf("W"));
  if (!has(points, own)) {
    const other = lowest(points & maskOf(step.points) || points);
    return [settle(parsed, plan, other)[0], [remark("outside", [renaming[own], renaming[other]])]];
  }
  const other = lowest(dominators(residual, own) & maskOf(step.points));
  const swapped = renaming.with(own, renaming[other]).with(other, renaming[own]);
  const [next] = settle(parsed, { ...plan, renaming: swapped }, other);
  return [next, [remark("dominated", [renaming[own], renaming[other]])]];
}

function choose(parsed, plan) {
  if (plan.due !== null) return answerDue(parsed, { ...plan, due: null }, plan.due);
  const { residual, step, renaming } = plan;
  if (!opens(residual.turns)) return [null, [remark("extra")], plan];
  if (step.rule === "M") {
    const later = opened(parsed, { ...plan, residual: after(residual, step.points[0]), step: step.then[0] });
    const newPairs = later.pairs.slice(plan.pairs.length);
    const why = [remark("chosen")];
    if (newPairs.length) why.push(remark("pairing", newPairs.flat()));
    if (later.step.rule === "W") why.push(remark("safe"));
    return [renaming[step.points[0]], why, later];
  }
  const last = residual.mine.includes(0n) && plan.pairs.find((pair) => plan.twins.map(String).includes(`${pair}`));
  if (last) {
    const pairs = plan.pairs.filter((pair) => `${pair}` !== `${last}`);
    return [last[0], [remark("twin", [last[1]])], { ...plan, residual: passed(residual), pairs }];
  }
  const endings = { N: ["density", residual.mine], W: ["potential", residual.theirs], D: ["", []] };
  const [kind, sets] = endings[step.rule] ?? unknownRule(step.rule);
  if (!union(sets)) return [null, [remark("spare")], { ...plan, residual: passed(residual) }];
  const own = heaviest(sets);
  return [renaming[own], [remark(kind)], { ...plan, residual: after(residual, own) }];
}

function answerDue(parsed, plan, due) {
  const pair = plan.pairs.find((points) => points.includes(due));
  if (pair) {
    const pairs = plan.pairs.filter((other) => other !== pair);
    return [pair[0] + pair[1] - due, [remark("pair", [due])], { ...plan, pairs }];
  }
  const index = plan.parts.findIndex((part) => has(part.zone, due));
  if (index < 0) return [null, [remark("spare")], plan];
  const [point, why, later] = choose(parsed, plan.parts[index].plan);
  return [point, why, { ...plan, parts: plan.parts.with(index, { ...plan.parts[index], plan: later }) }];
}

function effect(goal, mine, theirs, point) {
  const made = pointsOf(threats(leftOf(mine, bit(point), 0n)));
  if (made.length > 1) return remark("fork", made);
  if (made.length) return remark("threat", made);
  if (has(threats(theirs), point)) return null;
  const [kind, sets] = goal === "win" ? ["builds", mine] : ["stops", theirs];
  const through = sets.filter((set) => has(set, point)).length;
  return through ? remark(kind, [], `${through}`) : remark("idle");
}

function pairsWithin(plan, points) {
  const pairs = [];
  for (const pair of plan.pairs) {
    if (!(maskOf(pair) & ~points)) pairs.push(pair);
    points &= ~maskOf(pair);
  }
  return [...pairs, ...plan.parts.flatMap((part) => pairsWithin(part.plan, points & part.zone))];
}

function onTheBoard(said, mine, theirs, point, later) {
  const { kind } = said;
  if (kind === "pairing") {
    const points = later.pairs.filter((pair) => said.points.includes(pair[0])).flat();
    return points.length ? remark(kind, points) : null;
  }
  if (kind === "safe") {
    const left = leftOf(theirs, 0n, bit(point));
    const { one, score, weights } = weigh(left);
    return score + mostOf(weights) < one ? remark(kind, [], spellScore(left)) : null;
  }
  if (kind === "potential" || kind === "density") {
    const sets = kind === "density" ? mine : theirs;
    const { one, score, weights } = weigh(sets);
    const isHeaviest = weights.get(point) === mostOf(weights);
    if (isHeaviest && (kind === "density" || score < one)) return remark(kind, [], spellScore(sets));
  } else if (kind !== "chosen") {
    return said;
  }
  return effect(later.claim.goal, mine, theirs, point);
}

// A game in progress, which never changes. Players are 0 for the first and 1 for the second.
class Follower {
  static start(parsed, game, claim) {
    const plan = opened(parsed, citedPlan(parsed, parseStep(claim.citation), parsed.unrenamed));
    const fields = { parsed, game, claim, plan, held: game.held, turns: game.turns, remarks: [] };
    return Object.assign(new Follower(), fields);
  }

  get mover() {
    return opens(this.turns) ? 0 : 1;
  }

  get free() {
    return (bit(this.parsed.unrenamed.length) - 1n) & ~union(this.held);
  }

  needs(player) {
    return leftOf(this.game.sets[player], this.held[player], this.held[1 - player]);
  }

  get isOver() {
    const opponent = 1 - this.claim.prover;
    const limit = this.claim.goal === "hold" ? (this.claim.budget ?? Infinity) : Infinity;
    const taken = sizeOf(this.held[opponent] & ~this.game.held[opponent]);
    return !this.free || taken >= limit || [0, 1].some((player) => this.needs(player).includes(0n));
  }

  get pairs() {
    return this.isOver ? [] : pairsWithin(this.plan, this.free);
  }

  taking(point, plan, remarks) {
    const held = this.held.with(this.mover, this.held[this.mover] | bit(point));
    return Object.assign(new Follower(), this, { held, turns: advanced(this.turns), plan, remarks });
  }

  hear(point) {
    return this.taking(point, ...hear(this.parsed, this.plan, point));
  }

  answer() {
    const [mine, theirs] = [this.needs(this.claim.prover), this.needs(1 - this.claim.prover)];
    const wins = threats(mine);
    if (wins) return [lowest(wins), [remark("win")], this.taking(lowest(wins), this.plan, [])];
    let [point, why, plan] = choose(this.parsed, this.plan);
    if (point === null || !has(this.free, point)) {
      if (point !== null) why = [remark("taken", [point])];
      point = mine.length + theirs.length ? heaviest([...mine, ...theirs]) : lowest(this.free);
    }
    const later = this.taking(point, plan, []);
    const seen = why.map((said) => onTheBoard(said, mine, theirs, point, later));
    const block = has(threats(theirs), point) ? [remark("block")] : [];
    return [point, [...block, ...this.remarks, ...seen.filter(Boolean)], later];
  }
}
