// Writes down the attacker's strategy. At his turns it asks the search for a winning move, and at the
// defender's it proves a win after each of her replies. One proof often serves many replies: a forcing line
// answers all that cannot spoil it, and a relevance zone all that lie outside it.
//
// It keeps the sets that the search drops, because the checker wants an answer to a reply in any of them.
#pragma once

#include "draft.hpp"

namespace kernel {

template <int W>
class WinProver {
 public:
  using Set = Bits<W>;
  using Moves = typename Draft<W>::Moves;

  WinProver(Search<W>& search, Draft<W>& draft)
      : search_(search),
        rules_(search.rules),
        reductions_(search.reductions),
        draft_(draft),
        tracer_(draft.tracer) {}

  // The attacker wins `s`.
  Proved<W> prove(const State<W>& s) {
    typename Rules<W>::Scope scope(rules_.arena);
    if (reductions_.twins(s)) return cite_without_twins(s);
    const Proved<W> proved = rules_.turn(s).attacker_moves ? attacker_to_move(s) : defender_to_move(s);
    assert(0 < proved.depth && proved.depth <= s.limit);
    return proved;
  }

 private:
  // The checker keeps the sets that are absorbed here, so the rest of the proof is a lemma.
  Proved<W> cite_without_twins(const State<W>& s) {
    if (const Set pair = reductions_.twins(s)) {
      tracer_.twins(pair);
      const Moves moves(draft_, Set::of(pair.lowest()), pair - Set::of(pair.lowest()));
      const Proved<W> rest = cite_without_twins(reductions_.after_twins(s, pair));
      return {rest.depth + 1, reductions_.zone_before_twins(s, pair, rest.zone)};
    }
    const std::size_t start = draft_.mark();
    const Proved<W> proved = prove(s);
    draft_.make_citation(start, s, proved);
    return proved;
  }

  Proved<W> attacker_to_move(const State<W>& s) {
    if (const Set wins = threats(s.attack)) {
      tracer_.winning_move(wins.lowest());
      return {1, Set::of(wins.lowest())};
    }
    if (const auto* line = search_.forcing.for_attacker(s, reductions_.attacker_must_block(s))) {
      tracer_.fork(line->moves());
      return {line->length + 1, line->zone};
    }
    if (reductions_.is_dense(s)) {
      tracer_.density();
      return {(s.points().count() + 1) / 2, s.points()};
    }
    return *draft_.shared(s, [&](const Node<W>&) { return searched_move(s); });
  }

  Proved<W> searched_move(const State<W>& s) {
    const bool is_tidy = reductions_.seeks_twins(s);  // twins show only once the supersets are gone
    const Answer<W> answer = search_.solve(is_tidy ? s : reductions_.tidied(s), true);
    require(answer.won);
    State<W> next = rules_.after_attack(s, answer.move);
    const int sets = next.attack.size;
    if (is_tidy) next = reductions_.after_attack_tidied(s, answer.move, kUnrecorded);
    const bool has_absorbed = next.attack.size < sets;
    const Set blocks = rules_.turn(s).alternates ? reductions_.defender_must_block(next) : Set{};
    if (blocks.count() == 1) {
      tracer_.forcing_move(answer.move);
      next = rules_.after_defence(next, blocks.lowest());
    } else {
      tracer_.move(answer.move);
    }
    const Moves moves(draft_, Set::of(answer.move), blocks.count() == 1 ? blocks : Set{});
    const Proved<W> rest = has_absorbed ? cite_without_twins(next) : prove(next);
    return {rest.depth + 1, rest.zone | blocks | Set::of(answer.move)};
  }

  Proved<W> defender_to_move(const State<W>& s) {
    require(!s.defender_threats());
    const Set blocks = reductions_.defender_must_block(s);
    if (blocks.count() > 1) {
      tracer_.open_replies();
      tracer_.close();
      return {1, blocks};
    }
    const bool zoned = !blocks && reductions_.zones_settle(s);
    Set replies = blocks;
    if (!blocks) {
      // A dominated point is settled only by a case of its own for the other point, never by a zone.
      const Cover<W> points = s.cover_of_both();
      replies = zoned ? points.once : reductions_.undominated(s, points, points.once);
    }
    Weights<W> weights;
    weigh(s.attack, weights);
    if (reductions_.seeks_twins(s))
      weigh_steeply(s.attack, weights);  // the search's order finds its wins again
    Proved<W> all{1, blocks};
    Rota<W> rota(search_.team, {search_.team.parallel ? s.key() : 0, draft_.is_big(s)}, Task::kProof);
    rota.expect_every_move();
    tracer_.open_replies();
    const bool shares_lines = !blocks && rules_.turn(s).alternates;
    if (shares_lines && search_.forcing.after_a_pass(s)) answer_by_last_line(s, replies, all);
    while (replies) {
      const int reply = rota.next(replies, [&](const Set& open) { return heaviest(weights, open); });
      typename Rules<W>::Scope scope(rules_.arena);
      const State<W> next = rules_.after_defence(s, reply);
      const Moves moves(draft_, {}, Set::of(reply));
      const std::size_t start = draft_.mark();
      const Proved<W> proved = prove(next);
      if (shares_lines && !search_.forcing.spoilers(s, Set::of(reply))) {
        tracer_.text.truncate(start);
      } else {
        replies -= Set::of(reply);
        all = {std::max(all.depth, proved.depth), all.zone | proved.zone};
        if (zoned && !replies.within(proved.zone)) {
          draft_.make_citation(start, next, proved);
          replies &= proved.zone;
        } else {
          tracer_.reply_before(start, reply);
        }
      }
      if (shares_lines && replies) answer_by_last_line(s, replies, all);
    }
    tracer_.close();
    return all;
  }

  // Answers each reply that cannot spoil that line, and takes it out of `replies`.
  void answer_by_last_line(const State<W>& s, Set& replies, Proved<W>& all) {
    const Set answered = replies - search_.forcing.spoilers(s, replies);
    if (!answered) return;
    const Line<W>& line = search_.forcing.last_line();
    if (answered.count() > 1) {
      tracer_.fork_case(line.moves());
    } else {
      tracer_.reply(answered.lowest());
      tracer_.fork(line.moves());
    }
    all = {std::max(all.depth, line.length + 1), all.zone | line.zone};
    replies -= answered;
  }

  Search<W>& search_;
  Rules<W>& rules_;
  Reductions<W>& reductions_;
  Draft<W>& draft_;
  Tracer<W>& tracer_;
};

}  // namespace kernel
