// The search that the network guides. The least of many noisy guesses is mostly noise, so a node's cost is a
// mean over its moves, and effort goes to them by the PUCT rule of Rosin (2011). Wu and others (2022)
// likewise guide a solver by guesses of a proof's cost.
#pragma once

#include "learner.hpp"
#include "tree.hpp"

namespace best_first {

template <int W>
class Guided final : public Tree<W> {
 public:
  Guided(Knowledge<W>& knowledge, Player first, int seed, Learner<W>& learner)
      : Tree<W>(knowledge, first, seed), learner_(learner) {}

 private:
  using typename Tree<W>::AttackerNode, typename Tree<W>::DefenderNode;
  using typename Tree<W>::Move, typename Tree<W>::Reply;

  double guess(const AttackerNode& node) override { return learner_.cost(node.hints); }
  const std::vector<float>& weights_for(Player player) override { return learner_.odds(player); }

  // A move's rating is its chance of being the best, flattened since the network is too sure of itself.
  void rate_moves(AttackerNode& node) override {
    this->list_moves(node, kMostGuidedMoves);
    if (node.moves.size() < 2) return;
    float total = 0;
    for (Move& move : node.moves) total += move.rating = std::sqrt(move.rating);
    for (Move& move : node.moves) move.rating /= total;
    this->rate_the_hope(node, 1);
  }

  std::size_t most_open_replies(const DefenderNode& node) const override {
    if (node.move == kNone) return kMostPoints;
    std::size_t most = 1;
    for (Word effort = node.effort + 1; effort >= kEffortForEachReply; effort /= kEffortForEachReply) ++most;
    return most;
  }

  double cost_of_waiting(const DefenderNode& node, int replies) const override {
    double easiest = kHopeless;
    for (const Reply& reply : node.open)
      easiest = std::min<double>({easiest, reply.node->guess, reply.node->cost});
    return kWaitingCost * std::pow(replies, kWaitingPower) * easiest;
  }

  // The limit is on effort.
  const Move* search(AttackerNode& node, double limit) override {
    const Word before = this->nodes();
    for (Word visits = 0;; ++visits) {
      const Summary summary = summary_of(node);
      node.cost = summary.is_hopeless ? kHopeless : std::exp(summary.log_cost);
      const double left = limit - static_cast<double>(std::max(this->nodes() - before, visits));
      if (summary.is_hopeless || left <= 0 || this->must_pause()) return summary.most_searched;
      Move& move = most_urgent(node, summary);
      this->try_move(move, std::min(left, portion(move.node ? move.node->effort : 0)));
      if (move.node->lemma) return &move;
    }
  }

  void search(DefenderNode& node, double limit) override {
    const Word before = this->nodes();
    for (Word visits = 0; !node.lemma && node.cost < kHopeless && !this->must_pause(); ++visits) {
      const double left = limit - static_cast<double>(std::max(this->nodes() - before, visits));
      if (left <= 0) return;
      const Reply reply = most_urgent(node);
      this->try_reply(node, reply, std::min(left, portion(reply.node->effort)));
    }
  }

  // A walk from the root for each new node would cost more than the node.
  static double portion(Word effort) { return 1 + static_cast<double>(effort) / 4; }

  static bool is_open(const Move& move) { return move.node && move.node->cost < kHopeless; }
  static double log_cost_of(const Move& move) { return std::log(move.node->cost * kGuidedMoveCost); }

  struct Summary {
    double log_cost, effort = 1;
    const Move* most_searched = nullptr;
    bool is_hopeless = true;
  };

  static Summary summary_of(const AttackerNode& node) {
    Summary summary{std::log(node.guess)};
    double least = kHopeless;
    for (const Move& move : node.moves) {
      if (is_open(move)) least = std::min(least, move.node->cost);
      if (is_open(move) || !move.node) summary.is_hopeless = false;
    }
    for (const Move& move : node.moves) {
      if (!is_open(move)) continue;
      const double effort = static_cast<double>(move.node->effort) + 1;
      summary.log_cost += effort * std::log(std::min(move.node->cost, least * kWorstRatio) * kGuidedMoveCost);
      summary.effort += effort;
      if (!summary.most_searched || move.node->effort > summary.most_searched->node->effort)
        summary.most_searched = &move;
    }
    summary.log_cost /= summary.effort;
    return summary;
  }

  // The hardest reply comes first, and one that has hardly been searched may be harder than it looks. But a
  // large tree mostly finishes one reply before the next, since only what is proved outlives it.
  static Reply most_urgent(const DefenderNode& node) {
    Word effort = 0;
    for (const Reply& reply : node.open) effort += reply.node->effort;
    const Reply begun = std::ranges::max(node.open, {}, [](const Reply& one) { return one.node->effort; });
    // At the root there is no move to refute, so the easiest comes first, and its lemmas help the others.
    if (node.move == kNone && begun.node->effort > kEffortOfALargeTree) return begun;
    if (node.move == kNone)
      return std::ranges::min(node.open, {}, [](const Reply& one) { return one.node->cost; });
    if (effort > kEffortOfALargeTree &&
        static_cast<double>(begun.node->effort) < kShareOfTheBegun * static_cast<double>(effort))
      return begun;
    return std::ranges::max(node.open, {}, [](const Reply& one) {
      return one.node->cost * std::pow(static_cast<double>(one.node->effort) + 1, -kDoubtPower);
    });
  }

  static Move& most_urgent(AttackerNode& node, const Summary& summary) {
    const double curiosity = kCuriosity * std::sqrt(summary.effort);
    Move* best = nullptr;
    double least = kHopeless;
    for (Move& move : node.moves) {
      if (move.node && !is_open(move)) continue;
      const double score = move.node ? log_cost_of(move) - curiosity * move.rating /
                                                               (2 + static_cast<double>(move.node->effort))
                                     : summary.log_cost - curiosity * move.rating;
      if (!best || score < least) least = score, best = &move;
    }
    return *best;
  }

  Learner<W>& learner_;
};

}  // namespace best_first
