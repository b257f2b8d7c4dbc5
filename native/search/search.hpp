// The depth-first search for the attacker's win, with a transposition table.
//
// Two searches share the time. The exact one leaves nothing out, so it can also show that there is no win.
// The other has a limited effort, which grows from round to round as in iterative deepening. It pays for each
// quiet move, one that makes no threat, and more for one that looks worse. It finds wins far sooner, but its
// failure proves nothing. The exact search's share grows while no win is found.
#pragma once

#include "canonical.hpp"
#include "forcing.hpp"
#include "meter.hpp"
#include "pairing.hpp"
#include "proof_numbers.hpp"
#include "reductions.hpp"
#include "rota.hpp"
#include "steering.hpp"

namespace kernel {

template <int W>
struct Answer {
  bool won;
  bool exact = true;  // false for a failure that more effort might overturn
  int move = 0;       // the mover's good move, if he has one
  Bits<W> zone = {};  // the points that the winner uses; all, if a hold rests on the defender's own sets

  static Answer win(int move, const Bits<W>& zone) { return {true, true, move, zone}; }
  static Answer hold(int move = 0, const Bits<W>& zone = Bits<W>::all()) { return {false, true, move, zone}; }
  static Answer undecided() { return {false, false}; }
};

template <int W>
class Search {
 public:
  using Set = Bits<W>;
  using Scope = typename Rules<W>::Scope;

  explicit Search(Team& shared)
      : team(shared),
        meter(shared, kWordsPerReport / W),
        rules(shared.turns, shared.allowance),
        reductions(rules, shared.techniques, shared.linear),
        forcing(rules, meter, shared.techniques),
        pairing(rules, reductions, meter, shared.techniques, shared.linear),
        steering(shared, meter, rules, reductions, labeller),
        proof_numbers_(shared, meter, rules, reductions, forcing, labeller),
        use_(shared.techniques) {}

  // An exact answer. The searches for a win take turns with the exact one, and each resumes where it was.
  Answer<W> solve(const State<W>& s, bool expect_win) {
    return solve(s, expect_win, [&] { return std::optional(search(s, kExact)); });
  }

  // The same, with `exhaust` as the exact search.
  template <class Exhaust>
  Answer<W> solve(const State<W>& s, bool expect_win, Exhaust exhaust) {
    if (!use_.deepening || !rules.turn(s).alternates) return search(s, kExact);
    if (reductions.seeks_twins(s)) return widen(s);
    bool best_first = proof_numbers_.applies(s);
    const auto follow_numbers = [&]() -> std::optional<Answer<W>> {
      if (const Answer<W> answer = search(s, 0); answer.exact) return answer;
      if (const auto move = proof_numbers_.winning_move(s)) return Answer<W>::win(*move, Set::all());
      best_first = false;
      return {};
    };
    int effort = 0;
    const auto deepen = [&]() -> std::optional<Answer<W>> {
      for (; effort < kExact - kQuietCost; effort += kQuietCost)
        if (const Answer<W> answer = search(s, effort); answer.exact) return answer;
      return {};
    };
    for (std::uint64_t slice = kFirstSlice / ((W + 3) / 4);; slice *= 2) {
      const std::uint64_t sliver = slice / kFavouredShare;
      const std::uint64_t for_a_win = expect_win ? slice : sliver;
      if (best_first)
        if (const auto answer = meter.within(for_a_win, follow_numbers)) return *answer;
      if (const auto answer = meter.within(best_first ? sliver : for_a_win, deepen)) return *answer;
      // The longer an expected win stays hidden, the likelier it is that there is none.
      const std::uint64_t doubt = std::clamp<std::uint64_t>(slice / kPatientSlice, 1, 2 * kFavouredShare);
      if (const auto answer = meter.within(expect_win ? doubt * sliver : slice, exhaust)) return *answer;
    }
  }

  // Neither player has completed a set. A win is always exact, and so is any answer at `kExact`.
  Answer<W> search(const State<W>& s, int effort) {
    assert(0 <= effort && effort <= kExact);
    Scope scope(rules.arena);
    meter.count();
    const Answer<W> answer = rules.turn(s).attacker_moves ? attack(s, effort) : defend(s, effort);
    assert(answer.exact || (!answer.won && effort < kExact));
    return answer;
  }

  bool holds(const State<W>& s) { return !search(s, kExact).won; }

  // That ranking is right so often that deepening spends little on the other moves.
  bool ranks_by_meetings(const State<W>& s) const { return use_.meetings && team.linear && !s.defence.size; }

  // Whether pairs hold `s` at once. A long thin board has a high score, and would be searched for a win.
  bool pairs_up(const State<W>& s) { return rules.turn(s).attacker_moves && pairing.find(s); }

  // Whether the table says that the attacker wins.
  bool is_known_win(const Node<W>& node) {
    const auto known = recall(node.labelling ? node.labelling->key : node.key, kExact);
    return known && known->won;
  }

  // A hold that was proved without a search. The attacker is to move.
  void note_hold(const State<W>& s, const Node<W>& node, const Set& zone, std::uint64_t nodes) {
    const Answer<W> answer = Answer<W>::hold(0, zone);
    remember(node.key, answer, kExact, nodes);
    if (node.labelling)
      remember(node.labelling->key, renamed(answer, s.points(), node.labelling->label), kExact, nodes);
  }

  // A hold that an earlier sitting proved, by its canonical key. The attacker is to move.
  void note_shelved_hold(Word key, Word fingerprint, std::uint64_t work) {
    steering.expect(fingerprint);
    remember(key, Answer<W>::hold(), kExact, work);
  }

  // The mover's points, the likeliest first.
  std::vector<int> ranked_moves(const State<W>& s) {
    Weights<W> weights;
    weigh(s.attack, weights);
    const Turn& turn = rules.turn(s);
    if (!turn.attacker_moves && turn.alternates && s.attack.size) {
      // Her draw is most easily proved as Breaker's win.
      const State<W> as_breaker = s.without_defence();
      Shortlist<W> list(reductions, rules, as_breaker, as_breaker.points(), weights, true);
      list.consider(as_breaker.points(), !s.defence.size);
      steering.steer(as_breaker, list);
      list.raise(weights);
    } else if (turn.attacker_moves && ranks_by_meetings(s)) {
      add_meetings(s.attack, weights);
    } else {
      add_defence(s, weights);
    }
    std::vector<int> moves;
    for (Set open = s.points(); open; open -= Set::of(moves.back())) moves.push_back(heaviest(weights, open));
    return moves;
  }

  // A move that a pairing follows ends the proof, so it is worth a look before any move is searched.
  std::optional<Answer<W>> paired_reply(const State<W>& s, Set open, const Weights<W>& weights) {
    for (int tried = 0; open && tried < kPairedReplies; ++tried) {
      const int move = heaviest(weights, open);
      open -= Set::of(move);
      Scope scope(rules.arena);
      if (const auto* found = pairing.find(rules.after_defence(s, move)))
        return Answer<W>::hold(move, found->zone | Set::of(move));
    }
    return {};
  }

  Team& team;
  Meter meter;
  Rules<W> rules;
  Reductions<W> reductions;
  Forcing<W> forcing;
  Pairing<W> pairing;
  Labeller<W> labeller;
  Steering<W> steering;

 private:
  // The nodes below those of one kind, and how often relabelling one has found it in the table.
  struct Record : Tally {
    std::uint64_t relabelled = 0, found = 0;
  };

  // Where twins are common, deepening would spend its time on the first moves, at which absorption is dear.
  // There the effort is the number of Maker's moves that are tried, at any depth.
  Answer<W> widen(const State<W>& s) {
    for (int width : kNarrowWidths)
      if (const Answer<W> answer = search(s, width); answer.exact) return answer;
    return search(s, kExact);
  }
  bool is_widening(const State<W>& s, int effort) const {
    return effort != kExact && reductions.seeks_twins(s);
  }

  Answer<W> attack(State<W> s, int effort) {
    if (const Set wins = threats(s.attack)) return Answer<W>::win(wins.lowest(), Set::of(wins.lowest()));
    const Set blocks = reductions.attacker_must_block(s);
    if (!s.attack.size) return Answer<W>::hold(0, {});
    if (blocks.count() > 1) return Answer<W>::hold();
    if (const Set pair = reductions.twins(s)) return try_twins(s, pair, effort);
    if (effort != kExact) {
      if (const auto* line = forcing.for_attacker(s, blocks))
        return Answer<W>::win(line->move[0], line->zone);
      if (effort < kQuietCost && !blocks) return Answer<W>::undecided();
    }

    Choices<W> choices;
    Set paired;
    const auto note_pairs = [&](const Sets<W>& sets, const Set& lone) {
      if (effort == kExact) each_private_pair(sets, lone, [&](const Set& pair) { paired |= pair; });
    };
    Answer<W> answer = Answer<W>::hold();
    switch (reductions.narrow(s, blocks, choices, note_pairs)) {
      case Narrowed::kToNoSets:
      case Narrowed::kByPotential:
        answer.zone = choices.points.once;
        break;
      case Narrowed::kToBlock:
        if (choices.moves) answer = try_attack(s, choices.moves.lowest(), effort);
        if (!answer.won) answer.zone = Set::all();
        break;
      case Narrowed::kToTempo:
        answer = try_attack(s, choices.moves.lowest(), effort);
        paired |= choices.tempo;
        break;
      case Narrowed::kToMoves:
        answer = remembered(s, effort,
                            [&](const Node<W>& node) { return expand_attack(s, choices, effort, node); });
        break;
    }
    if (!answer.won) answer.zone |= effort == kExact ? paired : Set::all();
    return answer;
  }

  Answer<W> expand_attack(const State<W>& s, Choices<W>& choices, int effort, const Node<W>& node) {
    if (effort == kExact)
      if (const auto* line = forcing.for_attacker(s, {})) return Answer<W>::win(line->move[0], line->zone);
    if (choices.weights.score > kLeastDenseScore && reductions.is_dense(s))
      return Answer<W>::win(heaviest(choices.weights, choices.moves), choices.points.once);

    if (effort == kExact && !s.defence.size)
      if (const auto* found = pairing.find(s)) return Answer<W>::hold(0, found->zone);

    Answer<W> as_breaker = Answer<W>::undecided();
    const auto known_to_hold = [&](const State<W>& other) {
      if (effort == kExact) as_breaker = search(other, kExact);
      return as_breaker.exact && !as_breaker.won;
    };
    switch (reductions.branch(s, choices, known_to_hold)) {
      case Branching::kWithoutDefence:
        return as_breaker;
      case Branching::kParts:
        return try_parts(s, choices.part, choices.points.once - choices.part, effort);
      case Branching::kMoves:
        break;
    }

    if (node.big && effort == kExact && !s.defence.size) steering.expect(fingerprint(choices.weights));
    const bool is_by_width = is_widening(s, effort);
    const bool is_narrow = effort != kExact && !is_by_width && ranks_by_meetings(s);
    if (is_by_width) weigh_steeply(s.attack, choices.weights);
    const Set threatening = is_narrow ? cover_of_size(s.attack, 2).once : Set{};
    if (is_narrow) add_meetings(s.attack, choices.weights);
    add_defence(s, choices.weights);
    const auto likeliest = [&](const Set& open) { return heaviest(choices.weights, open); };
    Rota<W> rota(team, node, Task::kSearch);
    Set moves = choices.moves;
    if (effort != kExact) moves = reductions.undominated(s, choices.points, moves);
    Set zone = effort == kExact ? reductions.zone_before_cases(s, choices) : Set::all();
    bool exact = true;
    for (unsigned rank = 0; moves; ++rank) {
      const int doublings = static_cast<int>(std::bit_width(is_narrow ? rank : rank / 2));
      const int cost =
          effort == kExact || is_by_width ? 0 : kQuietCost + doublings * (is_narrow ? kDesignRankCost : 1);
      if (cost > effort || (is_by_width && static_cast<int>(rank) == effort)) return Answer<W>::undecided();
      const int move = rota.next(moves, likeliest);
      moves -= Set::of(move);
      const Answer<W> answer =
          try_attack(s, move, effort - cost + threatening.has(move) * kDesignThreatRebate);
      if (answer.won) return answer;
      exact &= answer.exact;
      zone |= answer.zone;
      if (effort != kExact) continue;
      if (reductions.hold_zones_settle(s)) moves &= answer.zone;
      if (const Set dominated = reductions.dominated_by(s, move, moves)) {
        moves -= dominated;
        zone |= Set::of(move);
      }
    }
    return exact ? Answer<W>::hold(0, zone) : Answer<W>::undecided();
  }

  Answer<W> try_attack(const State<W>& s, int move, int effort) {
    Scope scope(rules.arena);
    const Answer<W> answer = search(reductions.after_attack_tidied(s, move, kUnrecorded), effort);
    return {answer.won, answer.exact, move, answer.won ? answer.zone | Set::of(move) : answer.zone};
  }

  Answer<W> try_twins(const State<W>& s, const Set& pair, int effort) {
    Answer<W> answer = search(reductions.after_twins(s, pair), effort);
    answer.zone = answer.won ? reductions.zone_before_twins(s, pair, answer.zone) : answer.zone | pair;
    return answer;
  }

  Answer<W> try_parts(const State<W>& s, const Set& part, const Set& rest, int effort) {
    const Answer<W> first = search(rules.without_sets_meeting(s, rest), effort);
    if (first.won) return first;
    Answer<W> second = search(rules.without_sets_meeting(s, part), effort);
    if (!second.won) second.zone |= first.zone;
    second.exact = second.won || (first.exact && second.exact);
    return second;
  }

  Answer<W> defend(const State<W>& s, int effort) {
    if (!s.attack.size) return Answer<W>::hold(0, {});
    if (const Set wins = s.defender_threats()) return Answer<W>::hold(wins.lowest());
    if (const Set blocks = reductions.defender_must_block(s)) {
      if (blocks.count() > 1) return Answer<W>::win(0, blocks);
      const Answer<W> answer = search(rules.after_defence(s, blocks.lowest()), effort);
      return {answer.won, answer.exact, blocks.lowest(), answer.zone | blocks};
    }
    if (const Set pair = reductions.twins(s)) return try_twins(s, pair, effort);
    Weights<W> weights;
    weigh(s.attack, weights);
    const Set points = s.points();
    if (reductions.potential_holds(s, weights)) return Answer<W>::hold(heaviest(weights, points), points);

    const auto expand = [&](const Node<W>& node) { return expand_defence(s, points, weights, effort, node); };
    return is_big(s, effort) ? remembered(s, effort, expand) : tallied(s, effort, expand, {});
  }

  Answer<W> expand_defence(const State<W>& s, const Set& points, Weights<W>& weights, int effort,
                           const Node<W>& node) {
    if (const auto* line = forcing.for_defender(s, {})) return Answer<W>::hold(line->move[0]);
    const bool alternates = rules.turn(s).alternates;
    bool steered = false;
    if (is_widening(s, effort)) weigh_steeply(s.attack, weights);
    if (use_.look_ahead && alternates && effort == kExact && !s.defence.size) {
      Shortlist<W> list(reductions, rules, s, points, weights, node.big);
      list.consider(points);
      meter.count_without_stopping(static_cast<int>(list.candidates().size()));
      steered = list.ends_the_game() || (node.big && steering.steer(s, list));
      list.raise(weights);
    }
    add_defence(s, weights);
    if (effort == kExact && !steered && pairing.is_promising(s))
      if (const auto answer = paired_reply(s, points, weights)) return *answer;

    const auto likeliest = [&](const Set& open) { return heaviest(weights, open); };
    Rota<W> rota(team, node, Task::kSearch);
    Set replies = points;
    Set suspects = points;  // the replies inside every zone so far, which are the likeliest to hold
    Set zone;
    while (replies) {
      const int move = rota.next(suspects ? suspects : replies, likeliest);
      Scope scope(rules.arena);
      const Answer<W> answer = search(rules.after_defence(s, move), effort);
      if (!answer.won) return {false, answer.exact, move, answer.zone | Set::of(move)};
      zone |= answer.zone;
      replies -= Set::of(move);
      if (alternates && s.defence.size) replies = forcing.spoilers(s, replies);
      suspects &= use_.zones ? answer.zone & replies : replies;
      if (reductions.zones_settle(s)) replies = suspects;
    }
    return Answer<W>::win(0, zone);
  }

  // Looks the node up as it is and, if it is big, up to isomorphism. Expands it only if both fail.
  template <class Expand>
  Answer<W> remembered(const State<W>& s, int effort, Expand expand) {
    const Word key = s.key();
    if (const auto known = recall(key, effort)) return *known;
    const bool big = is_big(s, effort);
    Record& record = tally_of(s, effort);
    const bool may_pay = effort == kExact || record.relabelled < kFewLabellings * (record.found + 1);
    const bool relabel = big && may_pay && use_.symmetry && use_.table;
    Labelling<W> labelling;
    if (relabel) {
      labeller.label(s, labelling);
      ++record.relabelled;
      if (const auto known = recall(labelling.key, effort)) {
        ++record.found;
        const Answer<W> answer = renamed(*known, s.points().image(labelling.label), labelling.point);
        remember(key, answer, effort, 1);
        return answer;
      }
    }
    const std::uint64_t before = meter.nodes();
    const Answer<W> answer = tallied(s, effort, expand, {key, big, relabel ? &labelling : nullptr});
    const std::uint64_t nodes = meter.nodes() - before;
    remember(key, answer, effort, nodes);
    if (relabel) remember(labelling.key, renamed(answer, s.points(), labelling.label), effort, nodes);
    return answer;
  }

  std::optional<Answer<W>> recall(Word key, int effort) {
    const std::optional<Entry> entry = team.table.find(key);
    if (!entry) return {};
    const Fact fact = entry->fact;
    if (!fact.won && static_cast<int>(fact.effort) < effort) return {};
    return Answer<W>{fact.won != 0, fact.won || fact.effort == kExact, static_cast<int>(fact.move),
                     Set::unfolded(entry->zone)};
  }

  void remember(Word key, const Answer<W>& answer, int effort, std::uint64_t nodes) {
    if (!use_.table) return;
    const Fact fact{static_cast<unsigned>(answer.move), static_cast<unsigned>(answer.exact ? kExact : effort),
                    static_cast<unsigned>(std::bit_width(nodes + 1)), answer.won};
    team.table.store(key, fact, answer.zone.folded());
  }

  template <class Map>
  static Answer<W> renamed(Answer<W> answer, const Set& domain, const Map& map) {
    answer.move = domain.has(answer.move) ? map[answer.move] : 0;
    if (answer.won || answer.zone != Set::all()) answer.zone = (answer.zone & domain).image(map);
    return answer;
  }

  // Whether nodes like this one have had subtrees that repay a relabelling.
  bool is_big(const State<W>& s, int effort) {
    const Tally& tally = tally_of(s, effort);
    if (!tally.count) return s.ply < kPliesPresumedBig && effort >= kQuietCost;
    return tally.total > tally.count * kBigNodes;
  }

  template <class Expand>
  Answer<W> tallied(const State<W>& s, int effort, Expand expand, const Node<W>& node) {
    const std::uint64_t before = meter.nodes();
    const Answer<W> answer = expand(node);
    tally_of(s, effort).add(meter.nodes() - before);
    return answer;
  }

  Record& tally_of(const State<W>& s, int effort) {
    const int level = effort == kExact || is_widening(s, effort) ? s.ply : 2 * effort + s.ply % 2;
    return tallies_[s.defence.size > 0][effort == kExact][std::min(level, kPliesAveraged - 1)];
  }

  ProofNumbers<W> proof_numbers_;
  const Techniques use_;
  Record tallies_[2][2][kPliesAveraged];
};

}  // namespace kernel
