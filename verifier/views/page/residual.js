// Sets of points as BigInt masks, residual games, and the lines of a certificate.

const bit = (point) => 1n << BigInt(point);
const has = (set, point) => (set & bit(point)) !== 0n;
const union = (sets) => sets.reduce((all, set) => all | set, 0n);
const maskOf = (points) => union(points.map(bit));

function pointsOf(set) {
  const digits = set.toString(2);
  const points = [];
  for (let i = digits.length - 1; i >= 0; i--) if (digits[i] === "1") points.push(digits.length - 1 - i);
  return points;
}

const sizeOf = (set) => pointsOf(set).length;
const lowest = (set) => pointsOf(set)[0];
const threats = (sets) => union(sets.filter((set) => !(set & (set - 1n))));
const leftOf = (sets, own, other) => sets.filter((set) => !(set & other)).map((set) => set & ~own);

// The score and the points' weights, as exact multiples of 1/one.
function weigh(sets) {
  const members = sets.map(pointsOf);
  const one = bit(members.reduce((most, points) => Math.max(most, points.length), 0));
  const weights = new Map();
  let score = 0n;
  for (const points of members) {
    const weight = one >> BigInt(points.length);
    score += weight;
    for (const point of points) weights.set(point, (weights.get(point) ?? 0n) + weight);
  }
  return { one, score, weights };
}

const mostOf = (weights) => [...weights.values()].reduce((most, weight) => (weight > most ? weight : most), 0n);

function heaviest(sets) {
  const { weights } = weigh(sets);
  return pointsOf(union(sets)).reduce((best, point) => (weights.get(point) > weights.get(best) ? point : best));
}

function spellScore(sets) {
  let { one, score } = weigh(sets);
  while (one > 1n && score % 2n === 0n) [one, score] = [one / 2n, score / 2n];
  return one === 1n ? `${score}` : `${score}/${one}`;
}

// A schedule is kept in its shortest spelling, so that `alternates` can tell by its length.
function parseTurns(word) {
  let [prefix, cycle] = word.slice(0, -1).split("(");
  cycle = cycle.slice(0, (cycle + cycle).indexOf(cycle, 1));
  while (prefix && prefix.at(-1) === cycle.at(-1)) {
    [prefix, cycle] = [prefix.slice(0, -1), cycle.at(-1) + cycle.slice(0, -1)];
  }
  return { prefix, cycle };
}

const opens = ({ prefix, cycle }) => (prefix || cycle)[0] === "P";
const alternates = ({ prefix, cycle }) => !prefix && cycle.length === 2;
const advanced = ({ prefix, cycle }) =>
  prefix ? { prefix: prefix.slice(1), cycle } : { prefix, cycle: cycle.slice(1) + cycle[0] };

// A residual is { goal, budget, turns, mine, theirs }, and no limit is an infinite budget.
const pointsIn = (residual) => union(residual.mine) | union(residual.theirs);
const isDone = ({ goal, mine, theirs }) => mine.includes(0n) || (goal === "hold" && !theirs.length);

function dominators(residual, point) {
  const through = [...residual.mine, ...residual.theirs].filter((set) => has(set, point));
  return through.reduce((common, set) => common & set, pointsIn(residual) & ~bit(point));
}

function shed(residual) {
  if (residual.goal === "win" || residual.budget === Infinity) return residual;
  return { ...residual, theirs: residual.theirs.filter((set) => sizeOf(set) <= residual.budget) };
}

function passed(residual) {
  const spent = opens(residual.turns) === (residual.goal === "win") ? 1 : 0;
  return { ...residual, budget: Math.max(residual.budget - spent, 0), turns: advanced(residual.turns) };
}

function after(residual, point) {
  const [own, other] = opens(residual.turns) ? [bit(point), 0n] : [0n, bit(point)];
  const [mine, theirs] = [leftOf(residual.mine, own, other), leftOf(residual.theirs, other, own)];
  return shed({ ...passed(residual), mine, theirs });
}

function paired(residual, pairs) {
  const masks = pairs.map(maskOf);
  const used = union(masks);
  return {
    ...residual,
    budget: residual.budget - (residual.goal === "win" ? pairs.length : 0),
    mine: leftOf(residual.mine, 0n, used),
    theirs: residual.theirs.filter((set) => masks.every((pair) => pair & ~set)).map((set) => set & ~used),
  };
}

function twinned(residual, points) {
  const [[a, b], listed] = [points.map(bit), new Set(residual.mine)];
  const kept = residual.mine.filter((set) => !(set & b) && (!(set & a) || listed.has(set ^ a ^ b)));
  return { ...residual, budget: residual.budget - 1, mine: kept.map((set) => set & ~a) };
}

const absorbed = (residual, part) => ({
  ...residual,
  theirs: [...residual.theirs.filter((set) => part & ~set), part],
});

const stepOf = (rule, points = [], then = [], cited = []) =>
  ({ rule, points, then, cited, forks: [], blocks: [], shared: [] });
const moveStep = (point, then) => stepOf("M", [point], [then]);
const parseList = (word) => (word && word !== "-" ? word.split(",").map(Number) : []);
const wordsOf = (text) => text.split(" ").filter(Boolean);

function unknownRule(rule) {
  throw new Error(`this page cannot play the rule ${rule}`);
}

// Each local win or guard stays a list of words until a game reaches it.
function parseEntries(next, mark) {
  const [symmetries, entries] = [[], []];
  for (let word = next(); word !== "."; word = next()) {
    if (word === mark) entries.push([]);
    else if (entries.length) entries.at(-1).push(word);
    else symmetries.push(parseList(word));
  }
  return { symmetries, entries };
}

function parseStep(text) {
  const words = wordsOf(text).values();
  const next = () => words.next().value;
  function read(word) {
    if (word[0] === "#") {
      const [number, renaming] = word.slice(1).split(":");
      return { ...stepOf("#", parseList(renaming)), lemma: Number(number) };
    }
    if ("DWNE".includes(word)) return stepOf(word);
    if ("MAFKPT".includes(word)) return stepOf(word, parseList(next()), word === "K" ? [] : [read(next())]);
    if (word === "Z") return { ...stepOf(word), lemma: -1, zones: parseEntries(next, "L") };
    if (word === "H") return { ...stepOf(word), lemma: -1, hidden: parseEntries(next, "G"), taken: 0n };
    if (!"RS".includes(word)) unknownRule(word);
    const step = stepOf(word);
    for (let first = next(); first !== "."; first = next()) {
      if (first[0] === "#") {
        step.cited.push(read(first));
      } else if (first === "K") {
        step.forks.push(parseList(next()));
      } else if (first === "B") {
        step.blocks.push(...parseList(next()));
      } else {
        step.points.push(Number(first));
        step.then.push(read(next()));
      }
    }
    return step;
  }
  return read(next());
}

// A short statement refers to the header's sets, repeats included, and to the points held at the start.
function parseFamily(words, { sets, held }) {
  if (!words[0]?.includes("/")) return words.map((word) => maskOf(parseList(word)));
  const [letter, own, lost] = words[0].split("/");
  const player = "XO".indexOf(letter);
  return leftOf(sets[player], maskOf(parseList(own)) | held[player], maskOf(parseList(lost)) | held[1 - player]);
}

// A lemma is parsed when a game first reaches it, so a large proof opens at once.
class ParsedCertificate {
  constructor(text, size, header) {
    this.header = header;
    this.lines = text.split("\n");
    this.parsed = new Map();
    this.unrenamed = Array.from({ length: size }, (_, point) => point);
  }

  lemma(number) {
    if (!this.parsed.has(number)) {
      const [head, theirs, proof] = this.lines[number].split("|");
      const [, , goal, budget, turns, ...mine] = wordsOf(head);
      const statement = {
        goal,
        budget: budget === "-" ? Infinity : Number(budget),
        turns: parseTurns(turns),
        mine: parseFamily(mine, this.header),
        theirs: parseFamily(wordsOf(theirs), this.header),
      };
      this.parsed.set(number, { statement, points: pointsOf(pointsIn(statement)), step: parseStep(proof) });
    }
    return this.parsed.get(number);
  }

  renaming(citation, outer) {
    if (!citation.points.length) return outer;
    const images = new Map(this.lemma(citation.lemma).points.map((point, i) => [point, citation.points[i]]));
    const used = new Set(citation.points);
    const left = this.unrenamed.filter((point) => !used.has(point)).values();
    return this.unrenamed.map((point) => outer[images.get(point) ?? left.next().value]);
  }
}
