// Writes down the attacker's strategy, asking the search for his moves. It keeps the sets that the
// search drops, because the checker wants an answer to a reply in any of them.
#pragma once

#include "draft.hpp"

namespace kernel {

template <int W>
class WinProver {
 public:
  using Set = Bits<W>;

  WinProver(Search<W>& search, Draft<W>& draft) : search_(search), rules_(search.rules), draft_(draft) {}

  Proved<W> prove(const State<W>& s) {
    typename Rules<W>::Scope scope(rules_.arena);
    return rules_.turn(s).attacker_moves ? attacker_to_move(s) : defender_to_move(s);
  }

 private:
  Proved<W> attacker_to_move(const State<W>& s) {
    if (const Set wins = threats(s.attack)) {
      draft_.step(" M ") << wins.lowest() << " D";
      return {1, Set::of(wins.lowest())};
    }
    const bool alternates = rules_.turn(s).alternates;
    if (alternates)
      if (const auto* line = search_.forcing.find(s.attack, s.defence, threats(s.defence), s.limit))
        return draft_.fork(*line), Proved<W>{line->length + 1, line->zone};

    if (rules_.is_dense(s)) return draft_.step(" N"), Proved<W>{(s.points().count() + 1) / 2, s.points()};

    return draft_.shared(s, [&](Word, bool) {
      const Answer<W> answer = search_.solve(rules_.tidied(s), true);
      require(answer.won);
      State<W> next = rules_.after_attack(s, answer.move);
      const Set block = alternates ? threats(next.attack) : Set{};
      const bool forces = block.count() == 1;
      draft_.step(forces ? " F " : " M ") << answer.move;
      const Proved<W> rest = prove(forces ? rules_.after_defence(next, block.lowest()) : next);
      return Proved<W>{rest.depth + 1, rest.zone | block | Set::of(answer.move)};
    });
  }

  Proved<W> defender_to_move(const State<W>& s) {
    require(!threats(s.defence));
    const Set forced = rules_.attacker_moves_next(s) ? threats(s.attack) : Set{};
    if (forced.count() > 1) return draft_.step(" R ."), Proved<W>{1, forced};

    const Cover<W> points = rules_.cover_of_both(s);
    const bool zoned = !s.defence.size && !forced;
    Set replies = forced ? forced : zoned ? points.once : rules_.undominated(s, points, points.once);
    Weights<W> weights;
    weigh(s.attack, weights);
    Proved<W> all{1, forced};
    Rota<W> rota(search_.team, search_.team.parallel ? ~s.key() : 0, draft_.is_big(s));
    rota.expect_every_move();
    draft_.step(" R");
    while (replies) {
      const int reply = rota.next(replies, [&](const Set& open) { return heaviest(weights, open); });
      replies -= Set::of(reply);
      typename Rules<W>::Scope scope(rules_.arena);
      const State<W> next = rules_.after_defence(s, reply);
      const std::size_t start = draft_.text.size;
      const Proved<W> proved = prove(next);
      all = {std::max(all.depth, proved.depth), all.zone | proved.zone};
      if (zoned && !replies.within(proved.zone))
        draft_.make_citation(start, next, proved), replies &= proved.zone;
      else
        draft_.text.put_case(start, reply);
    }
    draft_.text << " .";
    return all;
  }

  Search<W>& search_;
  Rules<W>& rules_;
  Draft<W>& draft_;
};

}  // namespace kernel
