// One player's sets as lists, for long chains of forced steps on a wide board. A step then costs only
// the sets through its point, where bitsets would need a pass over them all.
#pragma once

#include <vector>

#include "sets.hpp"

namespace kernel {

template <int W>
class Incidence {
 public:
  explicit Incidence(const Sets<W>& sets)
      : sets_at_(Bits<W>::kPoints),
        points_(sets.size),
        blocks_(sets.size),
        is_taken_(Bits<W>::kPoints),
        live_at_(Bits<W>::kPoints) {
    for (int set = 0; set < sets.size; ++set)
      sets.set[set].each([&](int point) {
        sets_at_[point].push_back(set);
        points_[set].push_back(point);
        ++live_at_[point];
      });
  }

  // These three go back on themselves with `step` = -1.
  void take(int point, int step = 1) { is_taken_[point] += step; }
  void drop(int set, int step = 1) {
    const bool was_live = is_live(set);
    blocks_[set] += step;
    if (is_live(set) != was_live)
      for (int point : points_[set]) live_at_[point] -= step;
  }
  void lose(int point, int step = 1) {
    for (int set : sets_at_[point]) drop(set, step);
  }

  bool is_live(int set) const { return !blocks_[set]; }

  int count_live_at(int point) const { return live_at_[point]; }

  std::vector<int> live_sets_at(int point) const {
    std::vector<int> sets = sets_at_[point];
    std::erase_if(sets, [&](int set) { return !is_live(set); });
    return sets;
  }

  std::vector<int> needs(int set) const {
    std::vector<int> points = points_[set];
    std::erase_if(points, [&](int point) { return is_taken_[point]; });
    return points;
  }

  // What the live sets through `point` need, where that is at most `most` points.
  Bits<W> needs_at(int point, std::size_t most) const {
    Bits<W> found;
    for (int set : live_sets_at(point))
      if (const std::vector<int> points = needs(set); points.size() <= most)
        for (int other : points) found.insert(other);
    return found;
  }

 private:
  std::vector<std::vector<int>> sets_at_, points_;
  std::vector<int> blocks_, is_taken_, live_at_;
};

}  // namespace kernel
