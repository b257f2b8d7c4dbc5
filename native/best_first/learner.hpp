// The network's guesses about the present position, and its fitting to lessons. It starts afresh in each run,
// so nothing is keyed to a board.
#pragma once

#include <utility>

#include "network.hpp"

namespace best_first {

template <int W>
class Learner {
 public:
  explicit Learner(Position<W>& position) : at_(position), sketcher_(position.board) {}

  double cost(const Hints& hints) {
    look_at(at_.attacker, at_.defender);
    return std::exp(std::clamp<double>(network_.log_cost(hints), 0, kMostLogCost));
  }

  // How likely each point is to be the best move, up to a factor. It is valid until the next call.
  const std::vector<float>& odds(Player player) {
    const Sketch& sketch = look_at(at_.attacker, at_.defender);
    odds_.assign(at_.board.point_count(), kLeastOdds);
    for (int i = 0; i < std::ssize(sketch.points); ++i)
      odds_[sketch.points[i]] += std::exp(std::min(network_.score(player, i), kMostScore));
    return odds_;
  }

  // Adds to the gradient.
  void learn(const Lesson<W>& lesson) {
    const Sketch& sketch = look_at(lesson.attacker, lesson.defender);
    at_.work += 64 * sketch.points.size();
    network_.start_slopes();
    if (lesson.player == kAttacker) {
      const float error = network_.log_cost(lesson.hints) - lesson.log_cost;
      network_.add_slope_of_cost(
          lesson.hints, kShareOfTheCost * std::clamp(error, -kLargestError, kLargestError), gradient_);
    }
    if (std::ranges::binary_search(sketch.points, lesson.best)) learn_the_move(lesson, sketch);
    network_.finish(gradient_);
  }

  // One step of Adam (Kingma and Ba, 2015), which empties the gradient.
  void move_the_weights(float rate) {
    at_.work += place::kEnd;
    rate *= std::min(1.0f, static_cast<float>(++steps_) / 100);  // the first averages of squares are too low
    for (int row = 0; row < place::kEnd; ++row) {
      const Row slope = std::exchange(gradient_[row], Row());
      if ((slope * slope).sum() == 0) continue;  // most patterns are rare
      means_[row] = means_[row] * 0.9f + slope * 0.1f;
      squares_[row] = squares_[row] * 0.99f + slope * slope * 0.01f;
      Row step;
      for (int i = 0; i < kChannels; ++i) step.set(i, means_[row][i] / (std::sqrt(squares_[row][i]) + 0.01f));
      network_.weights[row] += step * -rate;
    }
  }

 private:
  static constexpr float kLeastOdds = 1e-20f, kMostScore = 40;

  const Sketch& look_at(const Bits<W>& attacker, const Bits<W>& defender) {
    const Sketch& sketch = sketcher_.of(attacker, defender);
    at_.work += at_.board.mine.size() + 2 * sketch.patterns.size() + 32 * sketch.points.size();
    network_.look_at(sketch);
    return sketch;
  }

  // The loss is the cross entropy of a softmax over the choices.
  void learn_the_move(const Lesson<W>& lesson, const Sketch& sketch) {
    odds_.assign(sketch.points.size(), 0);
    float total = 0;
    for (int i = 0; i < std::ssize(sketch.points); ++i)
      if (lesson.choices.has(sketch.points[i]))
        total += odds_[i] = kLeastOdds + std::exp(std::min(network_.score(lesson.player, i), kMostScore));
    for (int i = 0; i < std::ssize(sketch.points); ++i)
      if (odds_[i] > 0) {
        network_.add_slope_of_score(lesson.player, i, odds_[i] / total - (sketch.points[i] == lesson.best),
                                    gradient_);
      }
  }

  Position<W>& at_;
  Sketcher<W> sketcher_;
  Network network_;
  std::vector<Row> gradient_{place::kEnd}, means_{place::kEnd}, squares_{place::kEnd};
  std::vector<float> odds_;
  int steps_ = 0;
};

}  // namespace best_first
