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
    const Cover<W> pairs = cover_of_size(mine, 2);
    if (!pairs.once || moves < 2) return nullptr;
    longest_ = std::min(moves - 1, kLongest);
    effort_ = kEffort;
    if (!extend(mine, theirs, their_threats, pairs, pairs.once, 0)) return nullptr;
    hint_ = {};
    for (int i = 0; i < line_.length; ++i) hint_ |= Set::of(line_.move[i]);
    return &line_;
  }

 private:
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
  int longest_ = 0, effort_ = 0;
};

}  // namespace kernel
