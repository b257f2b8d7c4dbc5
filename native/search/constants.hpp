// The kernel's limits and tuned numbers, in one place and grouped by technique. A tuned number changes the
// time that a run takes and the proof that it finds, but never the outcome. Hash multipliers and memory
// layouts stay beside their code.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

#include "../common/bits.hpp"

namespace kernel {

using namespace common;

// Erdős–Selfridge weights are in fixed point. Very large sets are rounded up, which keeps "< 1" sound.
using Weight = std::uint32_t;
constexpr int kWeightBits = 15;
constexpr Weight kOne = Weight{1} << kWeightBits;

#if defined(KERNEL_AVX512) || defined(KERNEL_AVX2) || defined(KERNEL_NEON)
#define KERNEL_VECTORS
constexpr bool kVectorised = true;
#else
constexpr bool kVectorised = false;
#endif

// Beside a vector kernel, the portable one may leave out the widths that that one has.
#ifdef KERNEL_WIDE_ONLY
constexpr int kFewestPoints = 257;
#else
constexpr int kFewestPoints = 0;
#endif

// Limits.
constexpr int kMostPoints = kVectorised ? 256 : 4096;
constexpr int kMostSets = (1 << (32 - kWeightBits)) - 1;  // so that no sum of weights overflows
constexpr int kNoLimit = 1 << 20;                         // on the attacker's moves
constexpr int kExact = 255;                               // the effort of a search that leaves nothing out

// Deepening.
constexpr int kQuietCost = 3;                     // in effort, of the best-looking quiet move
constexpr std::uint64_t kFirstSlice = 1 << 15;    // nodes in the first turn of the favoured search
constexpr std::uint64_t kFavouredShare = 32;      // its nodes for each node of the other search
constexpr std::uint64_t kPatientSlice = 1 << 22;  // from here on, the exact search gains on a favoured one
constexpr Weight kLikelyWinScore = 5 * kOne / 2;  // above this, deepening is the favoured one
constexpr Weight kLikelyWinScoreOfADesign = 9 * kOne / 4;  // in Maker-Breaker, with Maker to move

// Boards that are rich in twins. A search for a win tries this many of Maker's moves, and then that many.
constexpr int kNarrowWidths[] = {5, 10};
constexpr double kSteepness = 2.5;  // a set weighs this many times as much as one with a point more

// Maker's moves on a design, fitted by hill-climbing on positions of S(2,5,41) and TD(5,11).
constexpr int kDesignRankCost = 4;      // in effort, for each doubling of a move's rank
constexpr int kDesignThreatRebate = 2;  // in effort, for a move that forces the reply
constexpr Weight kThreatBonus = 3 * kOne / 16;
// For each set of 3, 4 or more points through the move, and each set of 2, 3 or 4 that meets it elsewhere.
constexpr Weight kMeetingBonus[3][3] = {{0, 1280, 416}, {1280, 384, 32}, {0, 32, 0}};

// Proof numbers. A leaf costs 8 · 2^(eighths / 8), and tolls are in the same unit.
constexpr int kUsualEighths = 44, kFewestEighths = 8, kMostEighths = 80;
constexpr int kHisPairEighths = 4, kHerPairEighths = 7;  // for each two-point set
constexpr std::uint32_t kSpoilersPerLeaf = 4;            // most replies that spoil one line lose to another
constexpr std::uint32_t kLeavesPerFreeReply = 5;         // to a move that threatens no line
constexpr std::uint32_t kQuietMoves = 16, kRankEighths = 3;
constexpr std::uint32_t kBlockToll = 64, kQuietToll = 192, kRankToll = 64, kForcingToll = 2048;
constexpr std::uint32_t kSlackDivisor = 4;
constexpr int kPliesMerged = 7, kLabellingsPerMerge = 16;
constexpr int kNodesPerVisit = 8;   // what a new node is counted as
constexpr int kMovesSharedOut = 4;  // threads share out the replies to this many of the attacker's moves
constexpr unsigned kProofNumberWork = 20;  // the table keeps a win as it keeps a subtree of 2^20 nodes
constexpr std::size_t kGraphShareDivisor = 4, kBytesPerIndexedNode = 48;

// Density.
constexpr Weight kLeastDenseScore = 2 * kOne;  // up to this, Beck's bound is not worth a test

// Threat search.
constexpr int kNodesPerLine = 1500;
constexpr int kLongLine = 16;          // on a wide board, a line goes on from here with lists
constexpr int kLargestLinkingSet = 4;  // a move builds on the last if a set this small holds both

// Shared pairs.
constexpr int kPairingNodes = 150;  // beyond one for each set
constexpr int kSecondChoices = 2;
constexpr int kMostWordsBacktracked = 1 << 13;
constexpr int kPairedReplies = 8;  // the defender's best moves, after each of which a pairing is tried
constexpr std::size_t kRememberedFailures = 1 << 10;

// Looking ahead.
constexpr int kLookAheadMoves = 6, kLookAheadMovesIfBig = 48;
constexpr Weight kLookAheadEighths = 5;  // of the heaviest point's weight, which a candidate must have
constexpr int kMeetingBits = 20;  // keeps the squares of weights within 32 bits on boards of the usual size
constexpr std::int64_t kScoreFactor = 16, kHeaviestFactor = 8, kMeetingEighths = 5;
constexpr std::int64_t kSetDifficulty = kOne / 4;
constexpr Weight kLongGameScore = 9 * kOne / 8;

// Early pairs.
constexpr int kLargestPairedSet = 4;
constexpr std::int64_t kPairSlack = kOne / 32;  // by which one may raise the score
constexpr std::int64_t kPairBonus = kOne / 4;   // by which it may raise the difficulty
constexpr int kGuessesAfterAPair = 2;           // if these moves lose, the pair is taken back
constexpr unsigned kFailureWork = 10;  // the table keeps a failed guess as it keeps a subtree of 2^10 nodes

// Symmetry. A node is big if those like it have averaged this many nodes, or steps of proof.
constexpr std::uint64_t kBigNodes = 100, kBigSteps = 60;
// Below this many steps, it stays big only while relabelling has saved more than it has cost.
constexpr std::uint64_t kAlwaysBigSteps = 400, kStepsPerLabelling = 4, kFairSample = 10000;
constexpr std::uint64_t kFewLabellings = 16;     // in the search for a win, one of so many must pay
constexpr int kPliesPresumedBig = 6;             // until there is an average
constexpr int kPliesAveraged = 64;               // deeper nodes share one average
constexpr std::uint64_t kShortProofSteps = 500;  // people may read these, so all their nodes are big
constexpr std::size_t kWorkPerSplit = 20000;     // incidences; big boards try fewer points
constexpr std::size_t kOpeningWorkPerSplit = 1000 * kWorkPerSplit;
constexpr int kAgreeingPoints = 3;
constexpr int kLastOpeningPly = 4;
constexpr int kLastCountedPly = 5;  // up to here, Breaker counts the cases that each of her moves leaves
constexpr std::size_t kRecentLabellings = 1 << 12;
constexpr unsigned kFingerprintWork = 10;  // the table keeps one as it keeps a subtree of 2^10 nodes
constexpr int kNodesPerLabelling = 16;     // what one is counted as, when it serves only to choose a move

// Lemmas.
constexpr std::uint64_t kTinySteps = 7;          // a shorter proof takes less time to find than to look up
constexpr std::uint64_t kFewestSharedSteps = 3;  // a shorter proof is cheaper to repeat than to cite
constexpr std::uint64_t kStatementSteps = 6;     // what a lemma's statement costs the reader of a short proof
constexpr std::uint64_t kLemmaBytes = 30, kBytesPerPoint = 3, kCitationBytes = 7;  // about
constexpr std::uint64_t kLongLineStatements = 30;  // short lines keep the checker's memory low
constexpr std::uint64_t kZoneStepsPerSet = 3;  // what a hold's zone must save, for each set that it states
constexpr int kPointsWorthListing = 12;        // a few sets are easier to read than a position
constexpr std::size_t kForgottenPerLine = 1000;
constexpr double kShelvedWork = 60, kMostWork = 1e12;
constexpr double kLastingWinWork = 2000;  // smaller wins seldom serve another part of a long run

// Memory.
constexpr std::size_t kShelfShareDivisor = 4, kHeapShareDivisor = 6;
constexpr std::size_t kMostHeapBytes = std::size_t{1} << 30;
constexpr std::size_t kFewestIndexSlots = 256;
constexpr std::size_t kFirstChunkWords = 1 << 14, kMostChunkDoublings = 5;
constexpr std::size_t kFlushBytes = 1 << 20;

// Threads.
// A stack holds a game as long as the board allows, and no more, since address space may be limited.
constexpr std::size_t kStackBytesPerPoint = std::size_t{128} << 10;
constexpr std::size_t kLeastStackBytes = std::size_t{32} << 20;
constexpr std::chrono::milliseconds kTick{50};
constexpr std::chrono::milliseconds kPartTick{10};  // the parts that an estimate samples are short
constexpr int kTicksAlone = 6;         // most runs end before more threads would repay their start
constexpr int kWordsPerReport = 1024;  // nodes between looks at the stop flag, times the words in a set
constexpr std::size_t kBusySlots = 1024;

}  // namespace kernel
