// Threat search: a line of moves that each force one block, and that ends in a fork.
// It is quick and incomplete; the main search finds whatever it misses.
#pragma once

#include "rules.hpp"

namespace kernel {

template <int W>
class Forcing {
 public:
  using Set = Bits<W>;
  static constexpr int kLongest = 32;
  static constexpr int kEffort = 1500;  // nodes for one call

  struct Line {
    int length = 0;
    std::uint16_t move[kLongest];
    Set zone;  // the moves, the blocks, and the two last threats
  };

  Forcing(Rules<W>& rules, std::uint64_t& nodes) : rules_(rules), nodes_(nodes) {}

  // It is the turn of the owner of `mine`, who has no threat yet and at most `moves` moves.
  const Line* find(const Sets<W>& mine, const Sets<W>& theirs, const Set& their_threats, int moves) {
    longest_ = std::min(moves - 1, kLongest);
    effort_ = kEffort;
    if (W == 1 || !repeat(mine, theirs)) {
      const Cover<W> pairs = cover_of_size(mine, 2);
      if (!pairs.once || moves < 2 || !extend(mine, theirs, their_threats, pairs, pairs.once, 0))
        return nullptr;
    }
    hint_ = {};
    for (int i = 0; i < line_.length; ++i) hint_ |= Set::of(line_.move[i]);
    return &line_;
  }

  // The other player moves first. Leaves out of `replies` those that cannot spoil the last line found.
  Set spoilers(const Sets<W>& mine, const Sets<W>& theirs, int moves, const Set& replies) {
    longest_ = std::min(moves - 1, kLongest);
    return repeat(mine, theirs) ? replies & (line_.zone | counters_) : replies;
  }

 private:
  // On a wide board most replies leave the last line standing, and few sets can bear on it: those that
  // its moves bring down to one point, or the blocks to two.
  bool repeat(const Sets<W>& mine, const Sets<W>& theirs) {
    if (!hint_) return false;
    typename Rules<W>::Scope scope(rules_.arena);
    Sets<W> own = nearly_within(mine, hint_, 1), other = nearly_within(theirs, cover(own).once, 2);
    Set zone;
    counters_ = {};
    for (int i = 0; i < std::min(line_.length, longest_); ++i) {
      const Set move = Set::of(line_.move[i]);
      own = rules_.played(own, move, {}), other = rules_.played(other, {}, move);
      const Set wins = threats(own);
      if (!wins || threats(other)) return false;
      zone |= move | wins, counters_ |= cover_of_size(other, 2).once;
      if (wins.count() > 1) return line_.length = i + 1, line_.zone = zone, true;
      own = rules_.played(own, {}, wins), other = rules_.played(other, wins, {});
    }
    return false;
  }

  Sets<W> nearly_within(const Sets<W>& sets, const Set& points, int most_outside) {
    Set* out = rules_.arena.take(sets.size);
    return {out, keep_few(sets, Set::unfolded(~Word{0}) - points, most_outside, out)};
  }

  bool extend(const Sets<W>& mine, const Sets<W>& theirs, const Set& their_threats, const Cover<W>& pairs,
              const Set& near, int length) {
    if (their_threats.count() > 1) return false;
    const Set allowed = their_threats ? their_threats & pairs.once : pairs.once;
    for (Set forks = pairs.twice & allowed; forks; forks -= Set::of(forks.lowest())) {
      const Set zone = neighbours(mine, Set::of(forks.lowest()), 2);
      if (zone.count() < 3) continue;  // the same set twice
      line_.move[length] = forks.lowest(), line_.length = length + 1, line_.zone = zone;
      return true;
    }
    if (length + 1 >= longest_) return false;

    // A move in a three-point set makes a new pair, so those go first; and lines repeat among siblings.
    const Cover<W> triples = cover_of_size(mine, 3);
    Set moves = their_threats ? allowed : allowed & near;
    for (const Set& preferred : {hint_, triples.twice, triples.once, moves})
      while (const Set next = moves & preferred) {
        if (--effort_ < 0) return false;
        ++nodes_;
        const int point = next.lowest();
        const Set move = Set::of(point), block = neighbours(mine, move, 2) - move;
        moves -= move;
        typename Rules<W>::Scope scope(rules_.arena);
        const Sets<W> own = rules_.played(mine, move, block);
        const Cover<W> new_pairs = cover_of_size(own, 2);
        if (!new_pairs.once) continue;
        const Sets<W> other = theirs.size ? rules_.played(theirs, block, move) : theirs;
        // Only moves that build on this one are followed, as in Allis's dependency-based search.
        const Set touched = neighbours(mine, move, 4);
        if (extend(own, other, other.size ? threats(other) : Set{}, new_pairs, touched, length + 1)) {
          line_.move[length] = point, line_.zone |= move | block;
          return true;
        }
      }
    return false;
  }

  Rules<W>& rules_;
  std::uint64_t& nodes_;
  Line line_;
  Set hint_;
  Set counters_;  // where one more stone would give the other player a threat during the repeated line
  int longest_ = 0, effort_ = 0;
};

}  // namespace kernel
