// What the two writers share.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "lemma.hpp"

namespace best_first {

// Takes whole lines, and the number that the next lemma after them will have.
using Sink = std::function<void(std::string_view, int)>;

// The root's lemma, and the most moves that the attacker needs.
struct Proof {
  int number = kNone, moves = 0;
};

inline void put_list(std::string& text, char before, const std::vector<int>& points) {
  for (int point : points) {
    text += std::exchange(before, ',');
    text += std::to_string(point);
  }
}

template <int W>
std::vector<int> list_of(const Bits<W>& points) {
  std::vector<int> list;
  points.each([&](int point) { list.push_back(point); });
  return list;
}

// The start of a lemma's line, up to its sets.
inline std::string head_of(const Proof& proof, bool attacker_moves) {
  return "lemma " + std::to_string(proof.number) + " win " + std::to_string(proof.moves) +
         (attacker_moves ? " (PQ)" : " (QP)");
}

}  // namespace best_first
