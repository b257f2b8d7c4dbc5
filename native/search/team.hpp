// What the threads of one run share. All of them walk the same tree, and each puts off the branches
// that another is in (Weill's ABDADA), so there is no queue of tasks.
#pragma once

#include <array>

#include "rules.hpp"
#include "table.hpp"

namespace kernel {

struct Team {
  Team(std::vector<Turn> schedule, bool is_linear, std::size_t memory)
      : turns(std::move(schedule)), linear(is_linear), allowance(memory), table(allowance) {}

  const std::vector<Turn> turns;
  const bool linear;
  Allowance allowance;
  Table table;
  bool parallel = false, symmetry = true;
  alignas(64) std::atomic<bool> stop = false;
  alignas(64) std::atomic<std::uint64_t> nodes = 0;
  std::array<std::atomic<Word>, 1024> busy{};
};

// Hands out the moves of one node, those that no other thread is in first.
template <int W>
class Rota {
 public:
  Rota(Team& team, Word key, bool big) : team_(team), key_(key), active_(big && team.parallel) {}
  ~Rota() { leave(); }

  // `choose` picks from a non-empty subset of `moves`.
  template <class Choose>
  int next(const Bits<W>& moves, Choose choose) {
    if (!active_) return choose(moves);
    leave();
    for (Bits<W> open = moves; open;) {
      const int move = choose(open);
      const Word mark = mix(key_ + move);
      std::atomic<Word>& slot = team_.busy[mark % team_.busy.size()];
      if (slot.exchange(mark) != mark) return held_ = &slot, move;
      // The first move is the likeliest to settle the node, so every thread helps with it.
      if (!started_) return started_ = true, move;
      open -= Bits<W>::of(move);
    }
    return choose(moves);
  }
  void expect_every_move() { started_ = true; }

 private:
  void leave() {
    if (held_) held_->store(0), started_ = true;
    held_ = nullptr;
  }

  Team& team_;
  const Word key_;
  const bool active_;
  bool started_ = false;
  std::atomic<Word>* held_ = nullptr;
};

}  // namespace kernel
