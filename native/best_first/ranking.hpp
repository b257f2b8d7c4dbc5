// How good each point looks, with no geometry.
//
// A point's weight is its share of the Erdős–Selfridge potential. That alone cannot tell a crowded place from
// an open one, so the squared weights of the points that share its sets count too.
#pragma once

#include "position.hpp"

namespace best_first {

template <int W>
class Ranking {
 public:
  explicit Ranking(Position<W>& position) : at_(position) {}

  // It is valid until the next call.
  const std::vector<float>& weights_for(Player player) {
    const Shares& shares = player == kAttacker ? kAttackersShares : kDefendersShares;
    const Family& mine = at_.board.mine;
    at_.work += 4 * mine.size() + at_.board.theirs.size();
    weights_.assign(at_.board.point_count(), 0);
    support_.assign(at_.board.point_count(), 0);
    add_weights(at_.mine, shares, 1);
    add_weights(at_.theirs, shares, shares.of_her_sets);
    (at_.attacker | at_.defender).each([&](int point) { weights_[point] = 0; });
    for (int set = 0; set < mine.size(); ++set) {
      const int missing = at_.mine.missing[set];
      if (missing >= kBlocked || missing < 2) continue;
      float squares = 0;
      for (int point : mine.members[set]) squares += weights_[point] * weights_[point];
      const float share = weight_of(missing, shares) / static_cast<float>(missing - 1);
      for (int point : mine.members[set])
        support_[point] += share * (squares - weights_[point] * weights_[point]);
    }
    at_.attacker.each([&](int point) { support_[point] = 0; });
    if (const float most_support = std::ranges::max(support_); most_support > 0) {
      const float scale = shares.of_neighbours * std::ranges::max(weights_) / most_support;
      for (int point = 0; point < at_.board.point_count(); ++point)
        weights_[point] = (1 - shares.of_neighbours) * weights_[point] + scale * support_[point];
    }
    return weights_;
  }

 private:
  static float weight_of(int missing, const Shares& shares) {
    return kHalved[missing] * (missing == 2 ? shares.of_a_pair : 1);
  }

  void add_weights(const Progress<W>& progress, const Shares& shares, float factor) {
    for (int set = 0; set < progress.family.size(); ++set) {
      if (progress.missing[set] >= kBlocked) continue;
      const float weight = factor * weight_of(progress.missing[set], shares);
      for (int point : progress.family.members[set]) weights_[point] += weight;
    }
  }

  Position<W>& at_;
  std::vector<float> weights_, support_;
};

}  // namespace best_first
