// Exercises for the network: positions a few random moves from the root.
//
// The real search stays in a few lines that it cannot settle, and a network that is fitted to those alone
// gets worse. Exercises vary more, and many of them end in a proof.
#pragma once

#include <cmath>
#include <deque>

#include "ranking.hpp"

namespace best_first {

// A seeded source of numbers, which are the same on every system.
class Dice {
 public:
  explicit Dice(int seed) : state_(common::mix(Word{1} + seed)) {}
  Word roll() { return common::mix(++state_); }
  double fraction() { return std::ldexp(static_cast<double>(roll() >> 11), -53); }

 private:
  Word state_;
};

// The position has the moves for as long as this lives, and it is then the attacker's turn.
template <int W>
class Exercise {
 public:
  Exercise(Position<W>& position, Player first, Dice& dice) : at_(position), dice_(dice) {
    const int moves =
        2 * (1 + static_cast<int>(dice.roll() % kMostRoundsOfAnExercise)) - (first == kDefender);
    Player player = first;
    for (int move = 0; move < moves && at_.free.count() > 2 && !is_nearly_over(); ++move) {
      play(chosen(player), player);
      player = player == kAttacker ? kDefender : kAttacker;
    }
  }
  Exercise(const Exercise&) = delete;
  ~Exercise() {
    // Each player's moves are taken back in the reverse order.
    while (!takes_.empty()) takes_.pop_back();
    while (!blocks_.empty()) blocks_.pop_back();
  }

 private:
  bool is_nearly_over() const {
    return at_.their_threats() ||
           std::ranges::any_of(at_.mine.close, [&](int set) { return at_.mine.missing[set] == 1; });
  }

  void play(int point, Player player) {
    if (player == kAttacker) {
      takes_.emplace_back(at_, point);
    } else {
      blocks_.emplace_back(at_, point);
    }
  }

  // Now and then the defender plays anywhere, so that he has wins to find.
  int chosen(Player player) {
    const std::vector<float>& weights = ranking_.weights_for(player);
    const bool is_careless = player == kDefender && dice_.fraction() < kCarelessness;
    const float heaviest = std::ranges::max(weights);
    const double power = is_careless ? 0 : player == kAttacker ? kAttackersCare : kDefendersCare;
    double total = 0;
    int chosen = at_.free.lowest();
    at_.free.each([&](int point) {
      const double odds = std::pow(std::max(0.0f, weights[point] / heaviest), power);
      if (dice_.fraction() * (total += odds) < odds) chosen = point;
    });
    return chosen;
  }

  Position<W>& at_;
  Dice& dice_;
  Ranking<W> ranking_{at_};
  std::deque<typename Position<W>::Take> takes_;
  std::deque<typename Position<W>::Block> blocks_;
};

}  // namespace best_first
