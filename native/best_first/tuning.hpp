// The tuned numbers of the best-first search. On five in a row, halving or doubling any one of them costs at
// most about half as much time again.
#pragma once

#include <cstddef>

namespace best_first {

// Threats. A search tries this many of Maker's moves, at each of these depths in turn.
constexpr int kThreatTries = 100;
constexpr int kThreatDepths[] = {1, 3, 12};

// Ranking. The threat search has already tried the sets that miss two points, so Maker values them less.
constexpr float kMakersShareOfAPair = 0.3f;
constexpr float kMakersShareOfNeighbours = 0.8f, kBreakersShareOfNeighbours = 0.4f;
constexpr float kJitter = 0.5f;  // by which a further thread may raise the weight of Breaker's reply

// Costs. A position that the threat search does not win costs 1.
constexpr std::size_t kMostMoves = 24, kOpenReplies = 2;
constexpr int kMostWaitingReplies = 10;  // each of which adds 1
constexpr double kUntriedCost = 4;
constexpr double kMoveCost = 1.3;   // a factor for each move, so that short proofs are preferred
constexpr double kPatience = 1.25;  // a move is left once it costs this many times as much as the next

// Symmetry. Each lemma is stored with an image under each of them.
constexpr std::size_t kMostSymmetries = 47;
constexpr int kShufflings = 12;
constexpr std::size_t kRefinementWork = 100000;

}  // namespace best_first
