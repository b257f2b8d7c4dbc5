// A port of verifier/proof/guarding.py, which has the reasons.

function guardBegun(residual, step) {
  if (isDone(residual)) return stepOf("D");
  const { symmetries, entries: guards } = step.hidden;
  const [stones, , ...uses] = guards.at(step.lemma);
  if (!uses.length) return stepOf("P", privatePairs(residual.theirs), [stepOf("D")]);
  const domain = pointsOf(maskOf(symmetries[0] ?? []));
  const places = new Map(domain.map((point, i) => [point, i]));
  const mapped = (word, images) => maskOf(parseList(word).map((point) => images[places.get(point)] ?? point));
  const cases = new Map();
  for (const use of uses) {
    const [lemma, symmetry] = use.slice(1).split("*").map(Number);
    const points = (symmetries[symmetry] ?? domain).map((point) => step.points[places.get(point)] ?? point);
    const block = lowest(mapped(guards[lemma][0], points) & ~mapped(stones, step.points));
    if (!cases.has(block)) cases.set(block, []);
    cases.get(block).push({ block, lemma, points, seen: mapped(guards[lemma][1], points) });
  }
  const all = [...cases.values()].flat();
  function answer(reply) {
    const [taken, alarm] = [step.taken | bit(reply), alarmOf(after(residual, reply).theirs)];
    const fits = ({ block, seen }) => !(seen & ~taken) && !has(taken, block);
    const { block, lemma, points } = (alarm ? cases.get(lowest(alarm)) : all).find(fits);
    return moveStep(block, { ...step, lemma, points, taken });
  }
  const open = pointsOf(pointsIn(residual));
  return stepOf("R", open, open.map(answer));
}

function alarmOf(sets) {
  let [once, twice] = [0n, 0n];
  for (const set of sets) {
    const rest = set & (set - 1n);
    if (rest && !(rest & (rest - 1n))) [once, twice] = [once | set, twice | (once & set)];
  }
  return threats(sets) || twice;
}

function privatePairs(sets) {
  const [members, owner] = [sets.map(pointsOf), new Map()];
  for (const needy of [...sets.keys(), ...sets.keys()]) {
    const paths = new Map([[needy, null]]);
    for (const [number, path] of paths) {
      const free = members[number].find((point) => !owner.has(point));
      if (free !== undefined) {
        for (let link = { point: free, number, path }; link; link = link.path) owner.set(link.point, link.number);
        break;
      }
      for (const point of members[number]) {
        if (!paths.has(owner.get(point))) paths.set(owner.get(point), { point, number, path });
      }
    }
  }
  return members.flatMap((points, number) => points.filter((point) => owner.get(point) === number));
}
