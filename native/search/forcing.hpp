// Threat search. A move that leaves one point missing from a set forces the other player to block there, so a
// run of such moves has no branches. This looks for a run that ends in a fork: two threats at once.
//
// As in Allis's dependency-based search, it follows only moves that build on the one before. It tries the
// last line that it found first, since most replies leave that line standing. It is quick and incomplete; the
// main search finds whatever it misses.
#pragma once

#include <span>

#include "incidence.hpp"
#include "meter.hpp"
#include "rules.hpp"

namespace kernel {

template <int W>
struct Line {
  static constexpr int kLongest = Bits<W>::kPoints / 2;

  int length = 0;
  std::uint16_t move[kLongest];
  Bits<W> zone;  // the moves, the blocks, and the two last threats

  std::span<const std::uint16_t> moves() const { return {move, move + length}; }
};

template <int W>
class Forcing {
 public:
  using Set = Bits<W>;

  Forcing(Rules<W>& rules, Meter& meter, const Techniques& techniques)
      : rules_(rules), meter_(meter), use_(techniques) {}

  // A line for the player to move, who has no threat yet and faces the threats `blocks`, or null.
  // It lasts until the next call.
  const Line<W>* for_attacker(const State<W>& s, const Set& blocks) {
    assert(rules_.turn(s).attacker_moves);
    return applies(s) ? find(s.attack, s.defence, blocks, s.limit) : nullptr;
  }
  const Line<W>* for_defender(const State<W>& s, const Set& blocks) {
    assert(!rules_.turn(s).attacker_moves);
    return s.defence.size && applies(s) ? find(s.defence, s.attack, blocks, kNoLimit) : nullptr;
  }

  // The defender is to move. A short line that the attacker would have if she passed, or null.
  const Line<W>* after_a_pass(State<W> s) {
    s.turn = rules_.turn(s).next;
    if (!use_.line_reuse || !for_attacker(s, s.defender_threats())) return nullptr;
    do s.limit = line_.length;
    while (for_attacker(s, s.defender_threats()));
    return &line_;
  }

  const Line<W>& last_line() const { return line_; }

  // The defender is to move. Leaves out of `replies` those that cannot spoil the last line found.
  Set spoilers(const State<W>& s, const Set& replies) {
    if (!use_.line_reuse) return replies;
    longest_ = std::min(s.limit - 1, Line<W>::kLongest);
    return repeat(s.attack, s.defence) ? replies & (line_.zone | counters_) : replies;
  }

 private:
  static constexpr bool kIsWide = W > 4;

  bool applies(const State<W>& s) const { return use_.threat_search && rules_.turn(s).alternates; }

  const Line<W>* find(const Sets<W>& mine, const Sets<W>& theirs, const Set& their_threats, int moves) {
    assert(!threats(mine) && their_threats == threats(theirs));
    longest_ = std::min(moves - 1, Line<W>::kLongest);
    nodes_left_ = kNodesPerLine + (kIsWide ? Set::kPoints : 0);  // enough for the longest line
    if (!use_.line_reuse || !repeat(mine, theirs)) {
      const auto [pairs, triples] = small_covers(mine);
      if (!pairs.once || moves < 2 || !extend(mine, theirs, their_threats, pairs, triples, pairs.once, 0))
        return nullptr;
    }
    assert(0 < line_.length && line_.length <= longest_);
    hint_ = {};
    for (int i = 0; i < line_.length; ++i) hint_ |= Set::of(line_.move[i]);
    return &line_;
  }

  // Most replies leave the last line standing, and few sets can bear on it: those that
  // its moves bring down to one point, or the blocks to two.
  [[gnu::flatten]] bool repeat(const Sets<W>& mine, const Sets<W>& theirs) {
    if (!hint_ || (kIsWide && line_.length > kLongLine)) return false;
    typename Rules<W>::Scope scope(rules_.arena);
    Sets<W> own = nearly_within(mine, hint_, 1);
    Sets<W> other = theirs.size ? nearly_within(theirs, cover(own).once, 2) : theirs;
    Set zone;
    counters_ = {};
    for (int i = 0; i < std::min(line_.length, longest_); ++i) {
      const Set move = Set::of(line_.move[i]);
      own = rules_.played(own, move, {});
      const Set wins = threats(own);
      if (!wins) return false;
      zone |= move | wins;
      if (other.size) {
        other = rules_.played(other, {}, move);
        if (threats(other)) return false;
        counters_ |= cover_of_size(other, 2).once;
      }
      if (wins.count() > 1) {
        line_.length = i + 1;
        line_.zone = zone;
        return true;
      }
      own = rules_.played(own, {}, wins);
      if (other.size) other = rules_.played(other, wins, {});
    }
    return false;
  }

  Sets<W> nearly_within(const Sets<W>& sets, const Set& points, int most_outside) {
    Set* out = rules_.arena.take(sets.size);
    return {out, keep_few(sets, Set::all() - points, most_outside, out)};
  }

  // Fills in the line from its move number `length` on, trying only the moves in `near`.
  [[gnu::flatten]] bool extend(const Sets<W>& mine, const Sets<W>& theirs, const Set& their_threats,
                               const Cover<W>& pairs, const Cover<W>& triples, const Set& near, int length) {
    assert(length < longest_);
    if (their_threats.count() > 1) return false;
    const Set allowed = their_threats ? their_threats & pairs.once : pairs.once;
    for (Set forks = pairs.twice & allowed; forks; forks -= Set::of(forks.lowest())) {
      const Set zone = neighbours(mine, Set::of(forks.lowest()), 2);
      if (zone.count() < 3) continue;  // the same set twice
      line_.move[length] = forks.lowest();
      line_.length = length + 1;
      line_.zone = zone;
      return true;
    }
    if (length + 1 >= longest_) return false;

    // A move in a three-point set makes a new pair, so those go first; and lines repeat among siblings.
    Set moves = their_threats ? allowed : allowed & near;
    if (kIsWide && length == kLongLine) {
      Incidence<W> own(mine), other(theirs);
      return extend_by_lists(own, other, moves, length);
    }
    for (const Set& preferred : {hint_, triples.twice, triples.once, moves})
      while (const Set next = moves & preferred) {
        if (--nodes_left_ < 0) return false;
        meter_.count_without_stopping();
        const int point = next.lowest();
        const Set move = Set::of(point);
        // Only moves that build on this one are followed, as in Allis's dependency-based search.
        const auto [pair, touched] = close_and_far_neighbours(mine, move, kLargestLinkingSet);
        const Set block = pair - move;
        moves -= move;
        if (!theirs.size && !triples.once.has(point) && !((touched & pairs.once) - pair)) continue;
        typename Rules<W>::Scope scope(rules_.arena);
        const Sets<W> own = rules_.played(mine, move, block);
        const auto [new_pairs, new_triples] = small_covers(own);
        if (!new_pairs.once) continue;
        const Sets<W> other = theirs.size ? rules_.played(theirs, block, move) : theirs;
        const Set counters = other.size ? threats(other) : Set{};
        if (counters.count() > 1 || !counters.within(new_pairs.once)) continue;
        if (extend(own, other, counters, new_pairs, new_triples, touched, length + 1)) {
          line_.move[length] = point;
          line_.zone |= move | block;
          return true;
        }
      }
    return false;
  }

  // The same search, at a cost for each move that does not grow with the board.
  bool extend_by_lists(Incidence<W>& mine, Incidence<W>& theirs, Set moves, int length) {
    for (; moves && length < longest_ && --nodes_left_ >= 0; moves -= Set::of(moves.lowest())) {
      meter_.count_without_stopping();
      const int point = moves.lowest();
      const auto play = [](Incidence<W>& mover, Incidence<W>& other, int taken, int step) {
        mover.take(taken, step);
        other.lose(taken, step);
      };
      play(mine, theirs, point, 1);
      const Set wins = mine.needs_at(point, 1);
      bool is_won = wins.count() > 1;
      if (is_won) {
        line_.length = length + 1;
        line_.zone = {};
      } else if (wins) {
        play(theirs, mine, wins.lowest(), 1);
        const Set counters = theirs.needs_at(wins.lowest(), 1);
        const Set next = counters ? counters : mine.needs_at(point, kLargestLinkingSet - 1);
        is_won = counters.count() < 2 && extend_by_lists(mine, theirs, next, length + 1);
        play(theirs, mine, wins.lowest(), -1);
      }
      play(mine, theirs, point, -1);
      if (is_won) {
        line_.move[length] = point;
        line_.zone |= Set::of(point) | wins;
        return true;
      }
    }
    return false;
  }

  Rules<W>& rules_;
  Meter& meter_;
  const Techniques use_;
  Line<W> line_;
  Set hint_;
  Set counters_;  // where one more stone would give the other player a threat during the repeated line
  int longest_ = 0, nodes_left_ = 0;
};

}  // namespace kernel
