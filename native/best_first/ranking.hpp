// How good each point looks, with no geometry.
//
// A point's weight is its share of the Erdős–Selfridge potential. That alone cannot tell a crowded place from
// an open one, so the squared weights of the points that share its sets count too.
#pragma once

#include <array>
#include <cmath>

#include "position.hpp"

namespace best_first {

template <int W>
class Ranking {
 public:
  explicit Ranking(Position<W>& position) : at_(position) {
    for (int missing = 0; missing < kBlocked; ++missing) halved_[missing] = std::ldexp(1.0f, -missing);
  }

  // Below 1, with Breaker to move, she wins.
  double potential() {
    double sum = 0;
    for (int missing : at_.missing)
      if (missing < kBlocked) sum += halved_[missing];
    return sum;
  }

  // Each is valid until the next call.
  const std::vector<float>& for_maker() { return rank(kMakersShareOfAPair, kMakersShareOfNeighbours); }
  const std::vector<float>& for_breaker() { return rank(1, kBreakersShareOfNeighbours); }

 private:
  const std::vector<float>& rank(float share_of_a_pair, float share_of_neighbours) {
    const Board& board = at_.board;
    at_.work += 4 * board.set_count();
    const auto weight_of = [&](int missing) {
      return halved_[missing] * (missing == 2 ? share_of_a_pair : 1);
    };
    weights_.assign(board.point_count(), 0);
    support_.assign(board.point_count(), 0);
    for (int set = 0; set < board.set_count(); ++set) {
      if (at_.missing[set] >= kBlocked) continue;
      const float weight = weight_of(at_.missing[set]);
      for (int point : board.members[set]) weights_[point] += weight;
    }
    at_.maker.each([&](int point) { weights_[point] = 0; });
    for (int set = 0; set < board.set_count(); ++set) {
      const int missing = at_.missing[set];
      if (missing >= kBlocked || missing < 2) continue;
      float squares = 0;
      for (int point : board.members[set]) squares += weights_[point] * weights_[point];
      const float share = weight_of(missing) / static_cast<float>(missing - 1);
      for (int point : board.members[set])
        support_[point] += share * (squares - weights_[point] * weights_[point]);
    }
    at_.maker.each([&](int point) { support_[point] = 0; });
    if (const float most_support = std::ranges::max(support_); most_support > 0) {
      const float scale = share_of_neighbours * std::ranges::max(weights_) / most_support;
      for (int point = 0; point < board.point_count(); ++point)
        weights_[point] = (1 - share_of_neighbours) * weights_[point] + scale * support_[point];
    }
    return weights_;
  }

  Position<W>& at_;
  std::array<float, kBlocked> halved_;
  std::vector<float> weights_, support_;
};

}  // namespace best_first
