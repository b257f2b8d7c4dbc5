// Counts the search's work and memory, and ends it when either runs out.
#pragma once

#include <functional>
#include <new>

#include "board.hpp"

namespace hidden {

struct Paused {};

class Meter {
 public:
  // `tick` is called now and then, and may throw.
  Meter(std::size_t memory, std::function<void(Word)> tick) : memory_(memory), tick_(std::move(tick)) {}

  void allow(Word views) { last_view_ = views_ + views; }

  // Only new views count towards a pause, so a search that starts again always gets further.
  void count_new_view() {
    if (views_ >= last_view_) throw Paused{};
    ++views_;
    keep(kBytesOfAView);
  }

  void keep(std::size_t bytes) {
    if (bytes > memory_) throw std::bad_alloc();
    memory_ -= bytes;
  }

  void poll() {
    if (++polls_ % kPollsOfATick == 0) tick_(views_);
  }

 private:
  static constexpr std::size_t kBytesOfAView = 64;
  static constexpr Word kPollsOfATick = 256;
  std::size_t memory_;
  const std::function<void(Word)> tick_;
  Word views_ = 0, last_view_ = 0, polls_ = 0;
};

}  // namespace hidden
