// The depth-first search for the attacker's win.
//
// An exact search leaves nothing out. A search with a budget pays for each quiet move, and more for
// one that looks worse; it finds wins far sooner, and its failure proves nothing.
#pragma once

#include "canonical.hpp"
#include "forcing.hpp"
#include "ordering.hpp"
#include "team.hpp"

namespace kernel {

template <int W>
struct Answer {
  bool won;
  bool exact = true;  // false for a failure that a larger budget might overturn
  int move = 0;       // the mover's good move, if he has one
  Bits<W> zone = {};  // on a win, the points that it uses
};

template <int W>
class Search {
 public:
  using Set = Bits<W>;
  using Scope = typename Rules<W>::Scope;

  explicit Search(Team& shared)
      : team(shared), rules(shared.turns, shared.linear, shared.allowance), forcing(rules, nodes_) {}

  // Takes turns between deepening and the exact search; the table keeps what each has done.
  Answer<W> solve(const State<W>& s, bool expect_win) {
    pause_at_ = ~std::uint64_t{0};
    if (!rules.turn(s).alternates) return search(s, kExact);
    const int win_shift = expect_win ? 0 : 5, exact_shift = expect_win ? 5 : 0;
    int budget = 0;
    for (std::uint64_t slice = 1 << 15;; slice *= 2) {
      try {
        for (pause_at_ = nodes_ + (slice >> win_shift); budget < kExact - 1; ++budget)
          if (const Answer<W> answer = search(s, budget); answer.won || answer.exact) return unpaused(answer);
      } catch (const Pause&) {
      }
      try {
        pause_at_ = nodes_ + (slice >> exact_shift);
        return unpaused(search(s, kExact));
      } catch (const Pause&) {
      }
    }
  }

  Answer<W> search(const State<W>& s, int budget) {
    Scope scope(rules.arena);
    count_node();
    return rules.turn(s).attacker_moves ? attack(s, budget) : defend(s, budget);
  }

  void count_node() {
    if (++nodes_ < report_at_) return;
    team.nodes += nodes_ - reported_;
    reported_ = nodes_, report_at_ = nodes_ + 1024 / W;
    if (team.stop.load(std::memory_order_relaxed)) throw Stopped();
    if (nodes_ >= pause_at_) throw Pause();
  }

  // Whether nodes like this one have had subtrees that repay a relabelling.
  bool is_big(const State<W>& s, int budget) {
    const Effort& effort = effort_of(s, budget);
    return effort.count ? effort.nodes > effort.count * kBigNodes : s.ply < 6 && budget >= kQuietCost;
  }

  Team& team;
  Rules<W> rules;
  Forcing<W> forcing;
  Labeller<W> labeller;

 private:
  static constexpr int kQuietCost = 3;  // of the best-looking quiet move
  static constexpr int kBigNodes = 200;

  struct Pause {};
  struct Effort {
    std::uint64_t nodes, count;
  };

  Answer<W> unpaused(const Answer<W>& answer) { return pause_at_ = ~std::uint64_t{0}, answer; }

  Effort& effort_of(const State<W>& s, int budget) {
    const int kind = 2 * (s.defence.size > 0) + (budget == kExact);
    return efforts_[kind][std::min(budget == kExact ? s.ply : 2 * budget + s.ply % 2, 63)];
  }

  Answer<W> attack(State<W> s, int budget) {
    if (const Set wins = threats(s.attack)) return {true, true, wins.lowest(), Set::of(wins.lowest())};
    const Set forced = s.defence.size && !rules.attacker_moves_next(s) ? threats(s.defence) : Set{};
    if (!s.attack.size || forced.count() > 1) return {false};
    const bool alternates = rules.turn(s).alternates;
    if (alternates && budget != kExact) {
      if (const auto* line = forcing.find(s.attack, s.defence, forced, s.limit))
        return {true, true, line->move[0], line->zone};
      if (budget < kQuietCost && !forced) return {false, false};
    }

    Cover<W> points;
    rules.drop_pairable(s, points, kUnrecorded);
    Weights<W> weights;
    weigh(s.attack, weights);
    Set moves = forced ? forced : points.once;
    if (alternates) moves = dangerous(weights, moves);
    if (!moves || !s.attack.size) return {false};
    if (forced) return try_attack(s, forced.lowest(), budget);
    if (const Set tempo = rules.free_tempo(s, points))
      return try_attack(s, (tempo & points.twice).lowest(), budget);

    return remembered(s, budget, [&](Word key, bool big) -> Answer<W> {
      if (alternates && budget == kExact) {
        if (const auto* line = forcing.find(s.attack, s.defence, forced, s.limit))
          return {true, true, line->move[0], line->zone};
        // Breaker's win is a draw too, and has the shorter proof.
        if (s.defence.size && !search(s.without_defence(), kExact).won) return {false};
      }
      if (weights.score > 2 * kOne && rules.is_dense(s))
        return {true, true, heaviest(weights, moves), points.once};
      if (const Set part = rules.component(s, points.once))
        return attack_parts(s, part, points.once - part, budget);
      add_defence(s, weights);
      Answer<W> failure{false};
      Rota<W> rota(team, key, big);
      moves = rules.undominated(s, points, moves);
      for (unsigned rank = 0; moves; ++rank) {
        const int cost = budget == kExact ? 0 : kQuietCost + std::bit_width(rank / 2);
        if (cost > budget) return {false, false};
        const int move = rota.next(moves, [&](const Set& open) { return heaviest(weights, open); });
        moves -= Set::of(move);
        const Answer<W> answer = try_attack(s, move, budget - cost);
        if (answer.won) return answer;
        failure.exact &= answer.exact;
      }
      return failure;
    });
  }

  Answer<W> try_attack(const State<W>& s, int move, int budget) {
    Scope scope(rules.arena);
    const Answer<W> answer = search(rules.after_attack_tidied(s, move, kUnrecorded), budget);
    return {answer.won, answer.exact, move, answer.zone | Set::of(move)};
  }

  Answer<W> attack_parts(const State<W>& s, const Set& part, const Set& rest, int budget) {
    const Answer<W> first = search(rules.without_sets_meeting(s, rest), budget);
    if (first.won) return first;
    Answer<W> second = search(rules.without_sets_meeting(s, part), budget);
    second.exact = second.won || (first.exact && second.exact);
    return second;
  }

  Answer<W> defend(const State<W>& s, int budget) {
    if (!s.attack.size) return {false};
    if (s.defence.size)
      if (const Set wins = threats(s.defence)) return {false, true, wins.lowest()};
    if (const Set forced = rules.attacker_moves_next(s) ? threats(s.attack) : Set{}) {
      if (forced.count() > 1) return {true, true, 0, forced};
      const Answer<W> answer = search(rules.after_defence(s, forced.lowest()), budget);
      return {answer.won, answer.exact, forced.lowest(), answer.zone | forced};
    }
    Weights<W> weights;
    weigh(s.attack, weights);
    const Set points = s.points();
    const bool alternates = rules.turn(s).alternates;
    if (alternates && weights.score < kOne) return {false, true, heaviest(weights, points)};

    const auto expand = [&](Word key, bool big) -> Answer<W> {
      if (alternates && s.defence.size)
        if (const auto* line = forcing.find(s.defence, s.attack, {}, kNoLimit))
          return {false, true, line->move[0]};
      if (alternates && budget == kExact && !s.defence.size)
        look_ahead(rules, s, points, big ? 10 : 4, weights);
      add_defence(s, weights);
      Rota<W> rota(team, key, big);
      Set zone;
      // A reply outside the zone of a win leaves that win standing, unless it builds a threat of its own.
      for (Set replies = points, suspects = points; replies;) {
        const int move = rota.next(suspects ? suspects : replies,
                                   [&](const Set& open) { return heaviest(weights, open); });
        Scope scope(rules.arena);
        const Answer<W> answer = search(rules.after_defence(s, move), budget);
        if (!answer.won) return {false, answer.exact, move};
        zone |= answer.zone;
        replies -= Set::of(move);
        if (W > 1 && alternates && s.defence.size)
          replies = forcing.spoilers(s.attack, s.defence, s.limit, replies);
        suspects &= answer.zone & replies;
        if (!s.defence.size) replies = suspects;
      }
      return {true, true, 0, zone};
    };
    if (is_big(s, budget)) return remembered(s, budget, expand);
    const std::uint64_t before = nodes_;
    const Answer<W> answer = expand(0, false);
    note_effort(s, budget, nodes_ - before);
    return answer;
  }

  void note_effort(const State<W>& s, int budget, std::uint64_t nodes) {
    Effort& effort = effort_of(s, budget);
    effort.nodes += nodes, ++effort.count;
  }

  std::optional<Answer<W>> recall(Word key, int budget) {
    Word zone;
    const std::optional<Fact> fact = team.table.find(key, zone);
    if (!fact || (!fact->won && static_cast<int>(fact->budget) < budget)) return {};
    return Answer<W>{fact->won != 0, fact->won || fact->budget == kExact, static_cast<int>(fact->move),
                     Set::unfolded(zone)};
  }

  void remember(Word key, const Answer<W>& answer, int budget, std::uint64_t nodes) {
    const Fact fact{static_cast<unsigned>(answer.move), static_cast<unsigned>(answer.exact ? kExact : budget),
                    static_cast<unsigned>(std::bit_width(nodes + 1)), answer.won};
    team.table.store(key, fact, answer.zone.folded());
  }

  template <class Map>
  static Answer<W> renamed(Answer<W> answer, const Set& domain, const Map& map) {
    answer.move = domain.has(answer.move) ? map[answer.move] : 0;
    answer.zone = (answer.zone & domain).image(map);
    return answer;
  }

  // Looks the node up as it is and, if it is big, up to isomorphism. Expands it only if both fail.
  template <class Expand>
  Answer<W> remembered(const State<W>& s, int budget, Expand expand) {
    const Word key = s.key();
    if (const auto known = recall(key, budget)) return *known;
    const bool big = is_big(s, budget), relabel = big && team.symmetry;
    Labelling<W> labelling;
    if (relabel) {
      labeller.label(s, labelling);
      if (const auto known = recall(labelling.key, budget)) {
        const Answer<W> answer = renamed(*known, s.points().image(labelling.label), labelling.point);
        return remember(key, answer, budget, 1), answer;
      }
    }
    const std::uint64_t before = nodes_;
    const Answer<W> answer = expand(key, big);
    note_effort(s, budget, nodes_ - before);
    remember(key, answer, budget, nodes_ - before);
    if (relabel)
      remember(labelling.key, renamed(answer, s.points(), labelling.label), budget, nodes_ - before);
    return answer;
  }

  std::uint64_t nodes_ = 0, reported_ = 0, report_at_ = 0, pause_at_ = ~std::uint64_t{0};
  Effort efforts_[4][64] = {};
};

}  // namespace kernel
