// The ways in which the attacker's next move may end the calm, as docs/certificates.md lists them.
#pragma once

#include "board.hpp"

namespace hidden {

// Whether `is_fine` is true of the view after each alarm: she has taken its block, and seen what it shows.
template <class Test>
bool after_every_alarm(const Board& board, const View& view, Test is_fine) {
  const Gaps gaps(board, view);
  const int hidden = view.hidden() + 1;
  const auto without = [](List points, int a, int b) {
    std::erase_if(points, [&](int point) { return point == a || point == b; });
    return points;
  };
  for (int block = 0; block < board.point_count(); ++block) {
    if (!gaps.degree(block)) continue;
    const auto fails = [&](const List& shown) { return !is_fine(view.with_stone(block).with_seen(shown)); };
    for (int set : board.through[block]) {
      if (gaps.size(set) - 1 <= hidden && fails(without(gaps.gap(set), block, block))) return false;
      for (int other : board.through[block]) {
        if (other >= set || gaps.size(set) + gaps.size(other) - 4 > hidden) continue;
        const List one = without(gaps.gap(set), block, block), two = without(gaps.gap(other), block, block);
        List both = one;
        both.insert(both.end(), two.begin(), two.end());
        for (int a : one)
          for (int b : two)
            if (fails(without(both, a, b))) return false;
      }
    }
  }
  return true;
}

}  // namespace hidden
