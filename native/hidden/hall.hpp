// Whether every calm position of a view has a pairing: Hall's condition, with a point to spare for each
// hidden one. docs/certificates.md states it, as the guard with no case.
#pragma once

#include <span>

#include "meter.hpp"

namespace hidden {

class Hall {
 public:
  Hall(const Gaps& gaps, int hidden, Meter& meter)
      : board_(gaps.board),
        meter_(meter),
        hidden_(hidden),
        owner_(board_.point_count()),
        held_(board_.set_count()),
        visit_(board_.set_count()),
        is_open_(board_.set_count()) {
    for (int point = 0; point < board_.point_count(); ++point)
      owner_[point] = gaps.degree(point) ? kFree : kGone;
    for (int set = 0; set < board_.set_count(); ++set) is_open_[set] = gaps.is_live(set);
  }

  // Live sets that have too few points between them, or none if the condition holds.
  List crowded_sets() {
    for (int set = 0; set < board_.set_count(); ++set)
      while (is_open_[set] && held_[set] < 2)
        if (!give_a_point({&set, 1})) return visited();
    for (int set = 0; hidden_ && set < board_.set_count(); ++set) {
      if (!is_open_[set]) continue;
      if (List family{set}; !have_room(family)) return visited();
      // No crowded family holds it, so the others may have its points.
      is_open_[set] = false;
      release(set, 0);
    }
    return {};
  }

 private:
  static constexpr int kFree = -1, kGone = -2;

  // Whether each connected family of three or more that includes this one has enough points.
  bool have_room(List& family) {
    int spare = 0;
    for (int set : family) spare += held_[set] - 2;
    while (spare < hidden_ && give_a_point(family)) ++spare;
    if (spare >= hidden_) return true;
    if (family.size() == 3) return false;
    for (std::size_t i = 0; i < family.size(); ++i)
      for (int point : board_.sets[family[i]]) {
        if (owner_[point] == kGone) continue;
        for (int next : board_.through[point]) {
          if (!is_open_[next] || std::ranges::count(family, next)) continue;
          family.push_back(next);
          if (!have_room(family)) return false;
          family.pop_back();
          release(next, 2);
        }
      }
    return true;
  }

  bool give_a_point(std::span<const int> family) {
    ++round_;
    for (int set : family) visit_[set] = round_;
    for (int set : family)
      if (augment(set)) return ++held_[set];
    return false;
  }

  // Takes a free point, or one whose owner can find another.
  bool augment(int set) {
    visit_[set] = round_;
    meter_.count(board_.sets[set].size());
    const auto take_if = [&](auto is_available) {
      const auto point =
          std::ranges::find_if(board_.sets[set], [&](int p) { return is_available(owner_[p]); });
      if (point != board_.sets[set].end()) owner_[*point] = set;
      return point != board_.sets[set].end();
    };
    return take_if([](int owner) { return owner == kFree; }) ||
           take_if([&](int owner) { return owner >= 0 && visit_[owner] != round_ && augment(owner); });
  }

  void release(int set, int kept) {
    for (int point : board_.sets[set])
      if (held_[set] > kept && owner_[point] == set) {
        owner_[point] = kFree;
        --held_[set];
      }
  }

  // A search that fails has met sets that own all their points.
  List visited() const {
    List sets;
    for (int set = 0; set < board_.set_count(); ++set)
      if (visit_[set] == round_) sets.push_back(set);
    return sets;
  }

  const Board& board_;
  Meter& meter_;
  const int hidden_;
  List owner_, held_, visit_;
  std::vector<char> is_open_;
  int round_ = 0;
};

}  // namespace hidden
