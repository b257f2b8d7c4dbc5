// What the threads of one run share. All of them walk the same tree, and each puts off the branches
// that another is in (Weill's ABDADA), so there is no queue of tasks.
#pragma once

#include <array>

#include "rules.hpp"
#include "table.hpp"
#include "techniques.hpp"

namespace kernel {

// How the proof is to be written.
struct Format {
  int version = 2;
  // The header's letter for a player whose sets at the root are just those of its start; otherwise 0.
  char attacker_letter = 0, defender_letter = 0;
};

struct Team {
  Team(std::vector<Turn> schedule, bool is_linear, const Techniques& in_use, const Format& wanted,
       std::size_t memory, std::size_t arena_bytes)
      : turns(std::move(schedule)),
        linear(is_linear),
        techniques(in_use),
        format(wanted),
        allowance(memory, arena_bytes),
        table(allowance) {}

  const std::vector<Turn> turns;
  const bool linear;  // no two of the attacker's sets share two points
  const Techniques techniques;
  const Format format;
  Allowance allowance;
  Table table;
  // These two change only while no thread runs.
  bool parallel = false;
  std::uint64_t most_nodes = UINT64_MAX;
  alignas(64) std::atomic<bool> stop = false;
  alignas(64) std::atomic<std::uint64_t> nodes = 0;
  std::array<std::atomic<Word>, kBusySlots> busy{};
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
    assert(moves);
    if (!active_) return choose(moves);
    leave();
    for (Bits<W> open = moves; open;) {
      const int move = choose(open);
      const Word mark = mix(key_ + move);
      std::atomic<Word>& slot = team_.busy[mark % team_.busy.size()];
      if (slot.exchange(mark) != mark) {
        held_ = &slot;
        return move;
      }
      // The first move is the likeliest to settle the node, so every thread helps with it.
      if (!started_) {
        started_ = true;
        return move;
      }
      open -= Bits<W>::of(move);
    }
    return choose(moves);
  }
  void expect_every_move() { started_ = true; }

 private:
  void leave() {
    if (!held_) return;
    held_->store(0);
    held_ = nullptr;
    started_ = true;
  }

  Team& team_;
  const Word key_;
  const bool active_;
  bool started_ = false;
  std::atomic<Word>* held_ = nullptr;
};

}  // namespace kernel
