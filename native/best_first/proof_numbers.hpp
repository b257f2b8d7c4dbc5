// The search with which a run starts. It needs no fitting, and always goes where the cost is least.
//
// These are the proof numbers of Allis (1994), walked depth-first under a threshold as by Nagai (2002).
#pragma once

#include "ranking.hpp"
#include "tree.hpp"

namespace best_first {

template <int W>
class ProofNumbers final : public Tree<W> {
 public:
  using Tree<W>::Tree;

 private:
  using typename Tree<W>::AttackerNode, typename Tree<W>::DefenderNode;
  using typename Tree<W>::Move, typename Tree<W>::Reply;
  static constexpr double kPastRounding = 1.000001;

  double guess(const AttackerNode& node) override {
    if (node.hope != kNone) return kHopeCost;
    return this->at_.their_threats() ? kForcedCost : 1;
  }

  const std::vector<float>& weights_for(Player player) override { return ranking_.weights_for(player); }

  // A move's rating multiplies its cost.
  void rate_moves(AttackerNode& node) override {
    this->list_moves(node, kMostMoves);
    if (node.moves.size() < 2) return;
    double rank = 0;
    for (Move& move : node.moves)
      move.rating = static_cast<float>(kMoveCost / move.rating / move.rating * std::sqrt(++rank));
    this->rate_the_hope(node, kHopeCost);
  }

  std::size_t most_open_replies(const DefenderNode&) const override { return kOpenReplies; }

  double cost_of_waiting(const DefenderNode& node, int replies) const override {
    double guesses = 0;
    for (const Reply& reply : node.open) guesses += reply.node->guess;
    return std::min(replies, kMostWaitingReplies) * guesses / static_cast<double>(node.open.size());
  }

  const Move* search(AttackerNode& node, double threshold) override {
    while (true) {
      Move* best = nullptr;
      double second_cost = node.cost = kHopeless;
      for (Move& move : node.moves) {
        if (move.node && move.node->cost >= kHopeless) continue;
        const double cost = (move.node ? move.node->cost : kUntriedCost * node.guess) * move.rating;
        second_cost = std::min(second_cost, std::max(cost, node.cost));
        if (cost < node.cost) node.cost = cost, best = &move;
      }
      if (node.cost >= threshold || this->must_pause()) return best && best->node ? best : nullptr;
      const double limit = std::min(threshold, second_cost * kPatience);
      this->try_move(*best, std::min(kHopeless, limit / best->rating * kPastRounding));
      if (best->node->lemma) return best;
    }
  }

  void search(DefenderNode& node, double threshold) override {
    while (!node.lemma && node.cost < threshold && !this->must_pause()) {
      // The hardest reply comes first: if it refutes the move, the others would have been proved in vain.
      const Reply reply = std::ranges::max(node.open, {}, [](const Reply& one) { return one.node->cost; });
      this->try_reply(node, reply,
                      std::min(kHopeless, (threshold - node.cost + reply.node->cost) * kPastRounding));
    }
  }

  Ranking<W> ranking_{this->at_};
};

}  // namespace best_first
