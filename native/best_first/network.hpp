// A small neural network that guesses, from a sketch, the best move of either player and the cost of a proof.
//
// Each point starts with the sum of a row for each of its patterns. In each layer it then hears from the
// other points of its links. A point's last row gives its score as a move, and all the rows together give the
// cost.
#pragma once

#include <cmath>

#include "lessons.hpp"
#include "row.hpp"
#include "sketch.hpp"

namespace best_first {

constexpr int kLayers = 2;

// The weights are one list of rows. These are the places where its parts begin.
namespace place {
constexpr int kGates = 0, kOwn = kGates + 2 * kLevels, kHeard = kOwn + kChannels, kBias = kHeard + kChannels;
constexpr int kLayer = kBias + 1;  // those four are within each layer
constexpr int kMoves = kLayers * kLayer, kSums = kMoves + 2, kPeaks = kSums + kChannels;
constexpr int kHints = kPeaks + kChannels, kHiddenBias = kHints + std::tuple_size_v<Hints>;
constexpr int kCost = kHiddenBias + 1, kCostBias = kCost + 1, kPatternRows = kCostBias + 1;
constexpr int kEnd = kPatternRows + 2 * kPatterns;
}  // namespace place

class Network {
 public:
  Network() : weights(place::kEnd) {
    Word seed = 0;
    for (int row = 0; row < place::kEnd; ++row)
      for (int channel = 0; channel < kChannels; ++channel) {
        const float noise = static_cast<float>(common::mix(++seed) % 2001) / 1000 - 1;
        weights[row].set(channel, noise * (row < place::kPatternRows ? 0.25f : 0.1f));
      }
  }

  // The other functions refer to the sketch of the last call.
  void look_at(const Sketch& sketch) {
    sketch_ = &sketch;
    const std::size_t points = sketch.points.size();
    for (auto& rows : states_) rows.resize(points);
    for (std::size_t point = 0; point < points; ++point) {
      Row sum;
      for (int i = sketch.spots[point].begin; i < sketch.spots[point].end; ++i)
        sum += weights[place::kPatternRows + sketch.patterns[i]];
      states_[0][point] = sum.rectified();
    }
    for (int layer = 0; layer < kLayers; ++layer) {
      const Row* own = &weights[layer * place::kLayer];
      heard_[layer].assign(points, Row());
      changes_[layer].resize(points);
      pass_along_links(own + place::kGates, states_[layer], heard_[layer]);
      for (std::size_t point = 0; point < points; ++point) {
        changes_[layer][point] = (own[place::kBias] + times(states_[layer][point], own + place::kOwn) +
                                  times(heard_[layer][point], own + place::kHeard))
                                     .rectified();
        states_[layer + 1][point] = states_[layer][point] + changes_[layer][point];
      }
    }
  }

  // The logarithm of the odds that the player should take the point at this place in the sketch.
  float score(int player, int point) const {
    return (states_[kLayers][point] * weights[place::kMoves + player]).sum();
  }

  // With the attacker to move.
  float log_cost(const Hints& hints) {
    sums_ = peaks_ = Row();
    for (const Row& state : states_[kLayers]) {
      sums_ += state * kShareOfAPoint;
      peaks_ += (state - peaks_).rectified();
    }
    hidden_ = weights[place::kHiddenBias] + times(sums_, &weights[place::kSums]) +
              times(peaks_, &weights[place::kPeaks]);
    for (std::size_t i = 0; i < hints.size(); ++i) hidden_ += weights[place::kHints + i] * hints[i];
    hidden_ = hidden_.rectified();
    return (hidden_ * weights[place::kCost] + weights[place::kCostBias]).sum();
  }

  // Backpropagation. Each of these takes the slope of the loss in one output, and `finish` follows them all.
  void start_slopes() { slopes_.assign(sketch_->points.size(), Row()); }

  void add_slope_of_score(int player, int point, float slope, std::vector<Row>& gradient) {
    gradient[place::kMoves + player] += states_[kLayers][point] * slope;
    slopes_[point] += weights[place::kMoves + player] * slope;
  }

  void add_slope_of_cost(const Hints& hints, float slope, std::vector<Row>& gradient) {
    gradient[place::kCost] += hidden_ * slope;
    for (int channel = 0; channel < kChannels; ++channel)
      gradient[place::kCostBias].set(channel, gradient[place::kCostBias][channel] + slope);
    const Row of_hidden = (weights[place::kCost] * slope).where_positive(hidden_);
    gradient[place::kHiddenBias] += of_hidden;
    for (std::size_t i = 0; i < hints.size(); ++i) gradient[place::kHints + i] += of_hidden * hints[i];
    add_outer(sums_, of_hidden, &gradient[place::kSums]);
    add_outer(peaks_, of_hidden, &gradient[place::kPeaks]);
    const Row of_sums = times(of_hidden, transposed(place::kSums).data()) * kShareOfAPoint;
    Row of_peaks = times(of_hidden, transposed(place::kPeaks).data());
    for (std::size_t point = 0; point < slopes_.size(); ++point) {
      const Row taken = of_peaks.where_positive(states_[kLayers][point] - peaks_ * kNearly);
      slopes_[point] += of_sums + taken;
      of_peaks = of_peaks - taken;
    }
  }

  void finish(std::vector<Row>& gradient) {
    for (int layer = kLayers - 1; layer >= 0; --layer) finish_layer(layer, gradient);
    for (std::size_t point = 0; point < slopes_.size(); ++point) {
      const Row slope = slopes_[point].where_positive(states_[0][point]);
      for (int i = sketch_->spots[point].begin; i < sketch_->spots[point].end; ++i)
        gradient[place::kPatternRows + sketch_->patterns[i]] += slope;
    }
  }

  std::vector<Row> weights;

 private:
  static constexpr float kShareOfAPoint = 1.0f / 32, kNearly = 0.9999f;
  using Matrix = std::array<Row, kChannels>;

  static Row times(const Row& row, const Row* matrix) {
    Row even, odd;  // two sums, so that neither waits for the other
    for (int i = 0; i < kChannels; i += 2) {
      even += matrix[i] * row[i];
      odd += matrix[i + 1] * row[i + 1];
    }
    return even + odd;
  }

  static void add_outer(const Row input, const Row slope, Row* matrix) {
    for (int i = 0; i < kChannels; ++i) matrix[i] += slope * input[i];
  }

  Matrix transposed(int begin) const {
    Matrix result;
    for (int i = 0; i < kChannels; ++i)
      for (int j = 0; j < kChannels; ++j) result[j].set(i, weights[begin + i][j]);
    return result;
  }

  Row total_of(const Group& link, const std::vector<Row>& rows) const {
    Row total;
    for (int i = link.begin; i < link.end; ++i) total += rows[sketch_->members[i]];
    return total;
  }

  // This is symmetric, so it also carries the slopes back.
  void pass_along_links(const Row* gates, const std::vector<Row>& from, std::vector<Row>& to) const {
    for (const Group& link : sketch_->links) {
      const Row total = total_of(link, from), gate = gates[link.kind];
      for (int i = link.begin; i < link.end; ++i) {
        const int point = sketch_->members[i];
        to[point] += gate * (total - from[point]);
      }
    }
  }

  void finish_layer(int layer, std::vector<Row>& gradient) {
    const int begin = layer * place::kLayer;
    const Matrix own = transposed(begin + place::kOwn), heard = transposed(begin + place::kHeard);
    slopes_of_heard_.resize(slopes_.size());
    for (std::size_t point = 0; point < slopes_.size(); ++point) {
      const Row slope = slopes_[point].where_positive(changes_[layer][point]);
      gradient[begin + place::kBias] += slope;
      add_outer(states_[layer][point], slope, &gradient[begin + place::kOwn]);
      add_outer(heard_[layer][point], slope, &gradient[begin + place::kHeard]);
      slopes_[point] += times(slope, own.data());
      slopes_of_heard_[point] = times(slope, heard.data());
    }
    for (const Group& link : sketch_->links) {
      const Row total = total_of(link, states_[layer]);
      Row of_gate;
      for (int i = link.begin; i < link.end; ++i) {
        const int point = sketch_->members[i];
        of_gate += slopes_of_heard_[point] * (total - states_[layer][point]);
      }
      gradient[begin + place::kGates + link.kind] += of_gate;
    }
    pass_along_links(&weights[begin + place::kGates], slopes_of_heard_, slopes_);
  }

  const Sketch* sketch_ = nullptr;
  std::array<std::vector<Row>, kLayers + 1> states_;
  std::array<std::vector<Row>, kLayers> heard_, changes_;
  Row sums_, peaks_, hidden_;
  std::vector<Row> slopes_, slopes_of_heard_;
};

}  // namespace best_first
