// What the network is fitted to. Each node that has been searched leaves a lesson: its best move, and what
// its proof cost or now seems to cost. That is the tree bootstrapping of Veness, Silver, Uther and Blair
// (2009).
#pragma once

#include <array>
#include <deque>

#include "position.hpp"

namespace best_first {

// What the threat search found out: whether it has a hope, whether the defender threatens, and how much it
// tried.
using Hints = std::array<float, 3>;

template <int W>
struct Lesson {
  Bits<W> attacker, defender;
  Bits<W> choices;  // the moves among which `best` was chosen
  Player player;
  int best = kNone;
  Word effort = 0;
  // These are only for the attacker's turn.
  Hints hints = {};
  float log_cost = 0;
  bool is_proved = false;
};

// The latest lessons. One that took more effort, or ended in a proof, is drawn more often.
template <int W>
class Lessons {
 public:
  explicit Lessons(std::size_t most_bytes) : most_(std::min(kMostLessons, most_bytes / sizeof(Lesson<W>))) {}

  // Those of less than the least effort are left out.
  void add(const std::deque<Lesson<W>>& lessons, Word least_effort) {
    for (const Lesson<W>& lesson : lessons) {
      Word worth =
          std::max(lesson.effort, kLeastEffortOfALesson) * (lesson.is_proved ? kEffortForEachCopy : 1);
      for (; worth >= least_effort; worth /= kEffortForEachCopy) copies_.push_back(lesson);
      while (copies_.size() > most_) copies_.pop_front();
    }
  }

  bool empty() const { return copies_.empty(); }
  const Lesson<W>& drawn_by(Word luck) const { return copies_[luck % copies_.size()]; }
  std::size_t bytes() const { return copies_.size() * sizeof(Lesson<W>); }

 private:
  std::size_t most_;
  std::deque<Lesson<W>> copies_;
};

}  // namespace best_first
