// The tuned numbers of the best-first search. They were chosen on five in a row, in both games. Effort is
// counted in nodes.
#pragma once

#include <cstddef>
#include <cstdint>

namespace best_first {

// Threats. A search tries this many of the attacker's moves, at each of these depths in turn.
constexpr int kThreatTries = 100;
constexpr int kThreatDepths[] = {1, 3, 12};
constexpr int kCounterTries = 30;  // of the defender's moves, in a search for her own win

// Ranking. The threat search has already tried the sets that miss two points, so he values them less.
struct Shares {
  float of_a_pair, of_neighbours, of_her_sets;
};
constexpr Shares kAttackersShares{0.3f, 0.8f, 0.5f}, kDefendersShares{1, 0.4f, 1};
constexpr float kJitter = 0.5f;  // by which a further thread may raise the weight of a reply

// Lemmas. A node looks for new ones again once its effort has grown by this part.
constexpr std::uint64_t kLookupsForEachDoubling = 5;
constexpr int kMostStonesOfAnImage = 5;
// In a race, the lemmas that took less effort than this leave the index whenever there are that many.
constexpr std::uint64_t kEffortWorthKeeping = 100;
constexpr std::size_t kMostRecentLemmas = 400000;
constexpr std::size_t kMostRecentEntries = 24;  // of those, on the same stones

// Proof numbers. A position that the threat search does not win costs 1, or less in these two cases.
constexpr float kHopeCost = 0.3f, kForcedCost = 0.5f;
constexpr std::size_t kMostMoves = 24, kOpenReplies = 2;
constexpr int kMostWaitingReplies = 10;  // each of which costs as much as an open one did
constexpr double kUntriedCost = 4;
constexpr double kMoveCost = 1.3;   // a factor for each move, so that short proofs are preferred
constexpr double kPatience = 1.25;  // a move is left once it costs this many times as much as the next

// The guided search.
constexpr std::size_t kMostGuidedMoves = 16;
constexpr double kGuidedMoveCost = 1.5;
constexpr double kCuriosity = 3;    // the constant of the PUCT rule, for logarithms of costs
constexpr double kWorstRatio = 55;  // in a mean, no move costs more than this times the cheapest
constexpr std::uint64_t kEffortForEachReply = 3;  // one more is opened when the effort grows by this factor
constexpr double kWaitingCost = 2, kWaitingPower = 0.4;
constexpr double kDoubtPower = 0.3;
constexpr std::uint64_t kEffortOfALargeTree = 20000;
constexpr double kShareOfTheBegun = 0.7;

// Rounds.
constexpr double kFirstTree = 100000, kTreeGrowth = 1.8;
// A round's practice is a share of its tree, but between these multiples of the first tree.
constexpr double kLeastPractice = 1.5, kMostPractice = 6, kShareOfPractice = 0.4;
constexpr std::uint64_t kNodesOfAnExercise = 3000, kWorkBetweenLooks = 500000;
constexpr int kMostRoundsOfAnExercise = 4;
constexpr double kAttackersCare = 4, kDefendersCare = 3;  // a move's chance is this power of its weight
constexpr double kCarelessness = 0.35;

// Lessons.
constexpr std::uint64_t kLeastEffortOfALesson = 4, kLeastEffortOfAChoice = 16, kEffortForEachCopy = 4;
constexpr std::uint64_t kNodesForEachLeastEffort = 10000;  // a large tree's small nodes would drown the rest
constexpr std::size_t kMostLessons = 1000000;
constexpr double kMostLogCost = 22;

// Fitting.
constexpr double kBatchesForEachNode = 0.04;  // of practice
constexpr int kBatch = 16, kRootsShareOfABatch = 4;
constexpr float kRate = 0.004f;
constexpr float kShareOfTheCost = 0.3f, kLargestError = 3;  // in the loss, which is Huber's

// Symmetry. A lemma is stored with an image under each of them.
constexpr std::size_t kMostSymmetries = 47;
constexpr int kShufflings = 12;
constexpr std::size_t kRefinementWork = 100000;

}  // namespace best_first
