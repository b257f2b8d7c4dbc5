// Writes down the defender's strategy, asking the search for her moves. It mirrors the exact search,
// and spells out each simplification, so that the checker derives the very same residuals.
#pragma once

#include "draft.hpp"

namespace kernel {

template <int W>
class HoldProver {
 public:
  using Set = Bits<W>;

  HoldProver(Search<W>& search, Draft<W>& draft) : search_(search), rules_(search.rules), draft_(draft) {}

  void prove(const State<W>& s) {
    typename Rules<W>::Scope scope(rules_.arena);
    if (!s.attack.size)
      draft_.step(" D");
    else if (rules_.turn(s).attacker_moves)
      attacker_to_move(s);
    else
      defender_to_move(s);
  }

 private:
  void attacker_to_move(State<W> s) {
    const bool alternates = rules_.turn(s).alternates;
    Weights<W> weights;
    weigh(s.attack, weights);
    if (alternates && !dangerous(weights, cover(s.attack).once)) return void(draft_.step(" W"));

    const Cover<W> points = pair_off(s, weights);
    if (!s.attack.size) return void(draft_.step(" D"));
    const Set moves = alternates ? dangerous(weights, points.once) : points.once;
    if (!moves) return void(draft_.step(" W"));
    require(!threats(s.attack));

    if (const Set forced = s.defence.size && !rules_.attacker_moves_next(s) ? threats(s.defence) : Set{})
      return replies(s, forced.count() > 1 ? Set{} : forced & moves, 0, false);
    if (const Set tempo = rules_.free_tempo(s, points)) {
      draft_.step(" P ") << tempo;
      return prove(rules_.after_defence(after_attack(s, (tempo & points.twice).lowest()),
                                        (tempo - points.twice).lowest()));
    }
    draft_.shared(s, [&](Word key, bool big) {
      if (alternates && s.defence.size && !search_.search(s.without_defence(), kExact).won) {
        cite(s.without_defence());
      } else if (const Set part = rules_.component(s, points.once)) {
        draft_.step(" S");
        cite(rules_.without_sets_meeting(s, points.once - part));
        cite(rules_.without_sets_meeting(s, part));
        draft_.text << " .";
      } else {
        replies(s, rules_.undominated(s, points, moves), key, big);
      }
      return Proved<W>{};
    });
  }

  Cover<W> pair_off(State<W>& s, Weights<W>& weights) {
    Cover<W> points;
    bool paired = false;
    rules_.drop_pairable(s, points, [&](const Sets<W>& sets, const Set& lone) {
      for (const Set& set : sets) {
        const Set own = set & lone;
        if (own.count() < 2) continue;
        (paired ? draft_.text << ',' : draft_.step(" P "))
            << own.lowest() << ',' << (own - Set::of(own.lowest())).lowest();
        paired = true;
      }
    });
    if (paired) weigh(s.attack, weights);
    return points;
  }

  State<W> after_attack(const State<W>& s, int move) {
    return rules_.after_attack_tidied(s, move, [&](const Set& part) { draft_.step(" A ") << part; });
  }

  void replies(const State<W>& s, Set moves, Word key, bool big) {
    draft_.step(" R");
    Rota<W> rota(search_.team, ~key, big);
    rota.expect_every_move();
    while (moves) {
      const int move = rota.next(moves, [](const Set& open) { return open.lowest(); });
      moves -= Set::of(move);
      typename Rules<W>::Scope scope(rules_.arena);
      draft_.text << ' ' << move;
      prove(after_attack(s, move));
    }
    draft_.text << " .";
  }

  void cite(const State<W>& s) {
    const std::size_t start = draft_.text.size;
    prove(s);
    draft_.make_citation(start, s, {});
  }

  void defender_to_move(const State<W>& s) {
    const bool alternates = rules_.turn(s).alternates;
    if (const Set wins = s.defence.size ? threats(s.defence) : Set{})
      return void(draft_.step(" M ") << wins.lowest() << " D");
    Weights<W> weights;
    weigh(s.attack, weights);
    if (alternates && weights.score < kOne) return void(draft_.step(" W"));
    if (alternates && s.defence.size)
      if (const auto* line = search_.forcing.find(s.defence, s.attack, threats(s.attack), kNoLimit))
        return draft_.fork(*line);

    draft_.shared_if_big(s, [&](Word, bool) {
      const Answer<W> answer = search_.search(s, kExact);
      require(!answer.won);
      draft_.step(" M ") << answer.move;
      prove(rules_.after_defence(s, answer.move));
      return Proved<W>{};
    });
  }

  Search<W>& search_;
  Rules<W>& rules_;
  Draft<W>& draft_;
};

}  // namespace kernel
