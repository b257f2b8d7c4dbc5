// A position that moves change in place.
//
// The kernel copies the live sets at each move. On a large board few sets matter to a line of play, so here a
// move touches only the sets through its point.
#pragma once

#include "board.hpp"

namespace best_first {

using common::Bits;

// Each of Breaker's stones adds this to a set's count of missing points.
constexpr int kBlocked = kLargestSet + 1;
// Threats, and threats of them, come from the sets that miss at most this many points.
constexpr int kClose = 3;

template <int W>
class Position {
 public:
  explicit Position(const Board& of) : board(of), sets(of.set_count()) {
    for (int set = 0; set < board.set_count(); ++set) {
      for (int point : board.members[set]) sets[set].insert(point);
      free |= sets[set];
      missing.push_back(static_cast<std::int16_t>(board.members[set].size()));
      if (missing.back() <= kClose) close.push_back(set);
    }
  }

  Bits<W> left_of(int set) const { return sets[set] & free; }

  // Maker holds the point for as long as this lives.
  class Take {
   public:
    Take(Position& position, int point) : at_(position), point_(point), close_before_(position.close.size()) {
      at_.flip(at_.maker, point, 0);
      for (int set : at_.board.through[point])
        if (--at_.missing[set] == kClose) at_.close.push_back(set);
    }
    ~Take() {
      at_.flip(at_.maker, point_, 0);
      for (int set : at_.board.through[point_]) ++at_.missing[set];
      at_.close.resize(close_before_);
    }

   private:
    Position& at_;
    const int point_;
    const std::size_t close_before_;
  };

  // Likewise Breaker, who may be given several points at once.
  class Block {
   public:
    Block(Position& position, const Bits<W>& points) : at_(position), points_(points) { add(kBlocked); }
    Block(Position& position, int point) : Block(position, Bits<W>::of(point)) {}
    ~Block() { add(-kBlocked); }

   private:
    void add(std::int16_t amount) {
      points_.each([&](int point) {
        at_.flip(at_.breaker, point, 1);
        for (int set : at_.board.through[point]) at_.missing[set] += amount;
      });
    }
    Position& at_;
    const Bits<W> points_;
  };

  const Board& board;
  std::vector<Bits<W>> sets;
  Bits<W> maker, breaker, free;
  std::vector<std::int16_t> missing;
  std::vector<int> close;  // every live set that misses at most `kClose` points, and some blocked ones
  Word key = 0;
  Word work = 0;  // about the number of sets that have been looked at

 private:
  void flip(Bits<W>& stones, int point, int player) {
    stones.flip(point);
    free.flip(point);
    key ^= common::mix(Word{1} + 2 * point + player);
  }
};

}  // namespace best_first
