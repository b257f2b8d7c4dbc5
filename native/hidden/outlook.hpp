// How many more stones the defender needs for a pairing, if the attacker raises no alarm. That game is far
// smaller than the real one, and a good guide to it. Only her likeliest stones are tried, so a "no" may err.
#pragma once

#include <numeric>
#include <unordered_map>

#include "hall.hpp"
#include "meter.hpp"

namespace hidden {

class Outlook {
 public:
  Outlook(const Board& board, Meter& meter) : board_(board), meter_(meter) {}

  // On his turn: whether she has a pairing after at most that many more stones.
  bool pairs_within(const View& view, int rounds) {
    List crowded;
    return pairs_within(view, rounds, crowded);
  }

  // On her turn: offers each stone that leads to a pairing in `rounds` more, until `take` returns true.
  template <class Take>
  bool any_stone(const View& view, int rounds, Take take) {
    const Gaps gaps(board_, view);
    List open = candidates(gaps, view.hidden() + 1, rounds);
    for (int tried = 0; !open.empty() && (rounds == 0 || tried < kWidth); ++tried) {
      const int stone = open.front();
      open.erase(open.begin());
      List crowded;
      if (pairs_within(view.with_stone(stone), rounds, crowded) && take(stone)) return true;
      // The last stone must relieve each crowded family.
      if (rounds == 0 && !crowded.empty())
        std::erase_if(open, [&](int point) {
          return std::ranges::find_first_of(board_.through[point], crowded) == board_.through[point].end();
        });
    }
    return false;
  }

  // On her turn: whether she has such a stone, even if he turns out to own those that she tries first.
  bool finds_a_stone(const View& view, int rounds) {
    if (view.hidden() < -1) return true;  // he cannot have so many
    return remembered(hers_, view, rounds, [&] {
      return any_stone(view, rounds,
                       [&](int stone) { return finds_a_stone(view.with_seen({stone}), rounds); });
    });
  }

 private:
  static constexpr int kWidth = 8;  // the stones that it tries, but for the last

  struct Bounds {
    int too_few = -1, enough = 1 << 20;
  };
  using Table = std::unordered_map<Word, Bounds>;

  bool pairs_within(const View& view, int rounds, List& crowded) {
    if (rounds > 0) return pairs_within(view, 0) || finds_a_stone(view, rounds - 1);
    const Gaps gaps(board_, view);
    if (!gaps.is_calm()) return true;
    if (gaps.surplus() < view.hidden()) return false;
    return remembered(his_, view, 0, [&] {
      crowded = Hall(gaps, view.hidden(), meter_).crowded_sets();
      return crowded.empty();
    });
  }

  template <class Decide>
  bool remembered(Table& table, const View& view, int rounds, Decide decide) {
    meter_.poll(board_.work_of_a_view());
    Bounds& known = table[board_.form_of(view).key];
    if (rounds > known.too_few && rounds < known.enough) {
      (decide() ? known.enough : known.too_few) = rounds;
      meter_.count(board_.work_of_a_view());
      meter_.count_new_view();
    }
    return rounds >= known.enough;
  }

  // The points of highest degree first, less those after which the surplus cannot grow enough.
  List candidates(const Gaps& gaps, int hidden, int rounds) const {
    // A stone frees two points for each of its sets, uses one, and lets him hide one.
    const auto gain = [&](int point) { return 2 * gaps.degree(point) - 2; };
    List points(board_.point_count());
    std::iota(points.begin(), points.end(), 0);
    std::erase_if(points, [&](int point) { return !gaps.degree(point); });
    std::ranges::stable_sort(points, std::greater{}, gain);
    int lack = hidden - 1 - gaps.surplus();
    for (int i = 0; i < std::min<int>(rounds, points.size()); ++i) lack -= gain(points[i]);
    std::erase_if(points, [&](int point) { return gain(point) < lack; });
    return points;
  }

  const Board& board_;
  Meter& meter_;
  Table his_, hers_;
};

}  // namespace hidden
