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

  // Work is counted in points and sets that are looked at.
  void allow(Word work) { most_work_ = work_ + work; }
  void count(Word work) {
    work_ += work;
    poll(work);
  }

  // It pauses only once something new is known, so a search that starts again always gets further.
  void count_new_view() {
    ++views_;
    keep(kBytesOfAView);
    if (work_ >= most_work_) throw Paused{};
  }

  void keep(std::size_t bytes) {
    if (bytes > memory_) throw std::bad_alloc();
    memory_ -= bytes;
  }

  // For work that may only repeat what was done before a pause.
  void poll(Word work) {
    if ((since_tick_ += work) < kWorkOfATick) return;
    since_tick_ = 0;
    tick_(views_);
  }

 private:
  static constexpr std::size_t kBytesOfAView = 64;
  static constexpr Word kWorkOfATick = 1 << 21;
  std::size_t memory_;
  const std::function<void(Word)> tick_;
  Word views_ = 0, work_ = 0, most_work_ = 0, since_tick_ = 0;
};

}  // namespace hidden
