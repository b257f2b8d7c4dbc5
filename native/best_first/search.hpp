// The best-first search. Each node has a guess of the work that its proof still needs, and the search goes
// where that is least. These are the proof numbers of Allis (1994), walked depth-first under a threshold as
// by Nagai (2002). It has no disproof numbers, since it looks only for wins.
#pragma once

#include <memory>
#include <utility>

#include "ranking.hpp"
#include "threats.hpp"

namespace best_first {

template <int W>
class Search {
 public:
  // Searches with different seeds take Breaker's replies in different orders. 0 takes the heaviest first.
  Search(const Board& board, bool maker_starts, int seed)
      : at_(board), maker_starts_(maker_starts), seed_(seed) {}

  // Goes on from where it was, until the root is proved or about that much more work is done.
  void go_on(Word work) {
    pause_at_ = at_.work + work;
    const auto search_root = [&](auto& root) {
      search(root, kHopeless);
      cost_ = root.cost;
      proved_ = root.lemma;
    };
    if (maker_starts_) return search_root(maker_node());
    if (!breakers_root_) breakers_root_ = breaker_node(kNone);
    search_root(*breakers_root_);
  }

  // Those that it has found since the last call, and those that another search has.
  std::vector<const Lemma<W>*> take_new_lemmas() { return std::exchange(new_lemmas_, {}); }
  void learn(const std::vector<const Lemma<W>*>& lemmas) {
    for (const Lemma<W>* lemma : lemmas) add_with_images(lemma);
  }

  const Lemma<W>* proved() const { return proved_; }
  bool has_given_up() const { return !proved_ && cost_ >= kHopeless; }
  Word nodes() const { return nodes_; }
  std::size_t lemma_bytes() const { return lemmas_.bytes() + index_.bytes(); }
  std::size_t lemma_bytes_of_this_tree() const { return lemma_bytes() - older_lemma_bytes_; }
  std::size_t tree_bytes() const { return tree_bytes_; }

  // The lemmas stay, so all that was proved is found again at once.
  void forget_the_tree() {
    breakers_root_.reset();
    table_ = decltype(table_)();
    tree_bytes_ = 0;
    older_lemma_bytes_ = lemma_bytes();
  }

 private:
  using Take = typename Position<W>::Take;
  using Block = typename Position<W>::Block;
  static constexpr double kHopeless = 1e30;
  static constexpr double kPastRounding = 1.000001;

  struct MakerNode;
  struct Reply {
    int point;
    MakerNode* node;
  };
  struct BreakerNode {
    int move;            // Maker's, which led here
    Bits<W> unanswered;  // the replies that lie in the zones of all the cases so far
    std::vector<const Lemma<W>*> cases = {};
    std::vector<Reply> open = {};  // the few of them that are being searched
    double cost = 0;
    const Lemma<W>* lemma = nullptr;
  };
  struct Move {
    int point;
    float handicap;  // it multiplies the cost
    std::unique_ptr<BreakerNode> node = nullptr;
  };
  struct MakerNode {
    std::vector<Move> moves;  // listed at the first visit
    double cost = 1;
    const Lemma<W>* lemma = nullptr;
  };

  MakerNode& maker_node() {
    const auto [place, is_new] = table_.try_emplace(at_.key);
    if (is_new) {
      ++nodes_;
      tree_bytes_ += sizeof(MakerNode) + 6 * sizeof(void*);
      place->second.lemma = quick_win();
    }
    return place->second;
  }

  const Lemma<W>* quick_win() {
    if (const Lemma<W>* known = index_.find(at_)) return known;
    const Lemma<W>* win = threats_.find_win();
    if (win) remember(win);
    return win;
  }

  void remember(const Lemma<W>* lemma) {
    if (lemma->completed == kNone && add_with_images(lemma)) new_lemmas_.push_back(lemma);
  }

  bool add_with_images(const Lemma<W>* lemma) {
    if (!index_.add(lemma)) return false;
    for (const Symmetry& symmetry : at_.board.symmetries) index_.add(lemmas_.image(lemma, symmetry));
    return true;
  }

  // Works below the node until it is proved, or its cost reaches the threshold.
  void search(MakerNode& node, double threshold) {
    if (node.lemma || (node.lemma = index_.find(at_))) return;
    if (node.moves.empty()) list_moves(node);
    while (true) {
      Move* best = nullptr;
      double second_cost = node.cost = kHopeless;
      for (Move& move : node.moves) {
        const double cost = (move.node ? move.node->cost : kUntriedCost) * move.handicap;
        second_cost = std::min(second_cost, std::max(cost, node.cost));
        if (cost < node.cost) node.cost = cost, best = &move;
      }
      if (node.cost >= threshold || must_pause()) return;
      if (const Lemma<W>* win = try_move(*best, std::min(threshold, second_cost * kPatience))) {
        remember(node.lemma = win);
        node.moves = std::vector<Move>();
        return;
      }
    }
  }

  const Lemma<W>* try_move(Move& move, double threshold) {
    const Take take(at_, move.point);
    if (move.node) {
      search(*move.node, std::min(kHopeless, threshold / move.handicap * kPastRounding));
    } else {
      move.node = breaker_node(move.point);
    }
    return move.node->lemma;
  }

  void list_moves(MakerNode& node) {
    const std::vector<float>& weights = ranking_.for_maker();
    std::vector<int> points;
    at_.free.each([&](int point) {
      if (weights[point] > 0) points.push_back(point);
    });
    const std::size_t count = std::min(points.size(), kMostMoves);
    std::ranges::partial_sort(points, points.begin() + count, [&](int a, int b) {
      return std::pair(-weights[a], a) < std::pair(-weights[b], b);
    });
    node.moves.reserve(count);
    tree_bytes_ += count * sizeof(Move);
    for (std::size_t rank = 0; rank < count; ++rank) {
      const double lighter = weights[points[0]] / weights[points[rank]];
      const double handicap = kMoveCost * lighter * lighter * std::sqrt(rank + 1.0);
      node.moves.push_back({points[rank], static_cast<float>(handicap)});
    }
  }

  // Maker has just made the move.
  std::unique_ptr<BreakerNode> breaker_node(int move) {
    tree_bytes_ += sizeof(BreakerNode) + 24 * sizeof(void*);
    auto node = std::make_unique<BreakerNode>(BreakerNode{move, at_.free});
    if (ranking_.potential() < 1) {
      node->cost = kHopeless;
      return node;
    }
    for (int set : at_.close)
      if (at_.missing[set] == 1) add_case(*node, lemmas_.completing(at_, set));
    if (node->cases.empty()) add_known_cases(*node);
    if (node->cases.empty())
      if (const Lemma<W>* after_a_pass = quick_win()) add_case(*node, after_a_pass);
    update(*node);
    return node;
  }

  void search(BreakerNode& node, double threshold) {
    if (node.lemma || node.cost >= kHopeless) return;
    update(node);
    while (!node.lemma && node.cost < threshold && !must_pause()) {
      // The hardest reply comes first: if it refutes the move, the others would have been proved in vain.
      const Reply reply = std::ranges::max(node.open, {}, [](const Reply& one) { return one.node->cost; });
      {
        const Block block(at_, reply.point);
        search(*reply.node, std::min(kHopeless, (threshold - node.cost + reply.node->cost) * kPastRounding));
      }
      if (reply.node->lemma) add_known_cases(node);
      update(node);
    }
  }

  // Takes in the replies that are now answered, opens others in their place, and sets the cost.
  void update(BreakerNode& node) {
    const std::vector<float>* weights = nullptr;
    while (true) {
      for (const Reply& reply : node.open)
        if (reply.node->lemma && node.unanswered.has(reply.point)) add_answer(node, reply);
      std::erase_if(node.open, [&](const Reply& reply) { return !node.unanswered.has(reply.point); });
      if (!node.unanswered) {
        node.lemma = lemmas_.joining(at_, node.move, std::move(node.cases));
        return;
      }
      Bits<W> waiting = node.unanswered;
      for (const Reply& reply : node.open) waiting.flip(reply.point);
      if (!waiting || node.open.size() >= kOpenReplies) {
        node.cost = std::min(waiting.count(), kMostWaitingReplies);
        for (const Reply& reply : node.open) node.cost += reply.node->cost;
        return;
      }
      if (waiting.count() > 1 && !weights) weights = &ranking_.for_breaker();
      const int reply = weights ? heaviest(waiting, *weights) : waiting.lowest();
      const Block block(at_, reply);
      node.open.push_back({reply, &maker_node()});
    }
  }

  int heaviest(const Bits<W>& points, const std::vector<float>& weights) const {
    int best = kNone;
    float most = -1;
    points.each([&](int point) {
      const Word luck = seed_ ? common::mix(at_.key + Word{kMostPoints} * seed_ + point) % 256 : 0;
      const float weight = weights[point] * (1 + kJitter / 256 * static_cast<float>(luck));
      if (weight > most) most = weight, best = point;
    });
    return best;
  }

  void add_answer(BreakerNode& node, const Reply& reply) {
    const Lemma<W>* lemma = reply.node->lemma;
    if (!lemma->holds_at(at_) || lemma->zone.has(reply.point))
      throw std::runtime_error("two positions have the same hash");
    add_case(node, lemma);
  }

  // A lemma that holds here answers every reply outside its zone.
  static void add_case(BreakerNode& node, const Lemma<W>* lemma) {
    if (node.unanswered.within(lemma->zone)) return;
    node.unanswered &= lemma->zone;
    node.cases.push_back(lemma);
  }

  void add_known_cases(BreakerNode& node) {
    std::vector<std::pair<int, const Lemma<W>*>> by_size;
    index_.find(at_, [&](const Lemma<W>* lemma) {
      if (!node.unanswered.within(lemma->zone)) by_size.emplace_back(lemma->zone.count(), lemma);
      return false;
    });
    std::ranges::stable_sort(by_size, {}, [](const auto& sized) { return sized.first; });
    for (const auto& sized : by_size) add_case(node, sized.second);
  }

  bool must_pause() const { return at_.work >= pause_at_; }

  Position<W> at_;
  Lemmas<W> lemmas_;
  Index<W> index_;
  Threats<W> threats_{at_, lemmas_};
  Ranking<W> ranking_{at_};
  const bool maker_starts_;
  const int seed_;
  std::vector<const Lemma<W>*> new_lemmas_;
  const Lemma<W>* proved_ = nullptr;
  std::unordered_map<Word, MakerNode> table_;
  std::unique_ptr<BreakerNode> breakers_root_;
  double cost_ = 1;
  Word nodes_ = 0, pause_at_ = 0;
  std::size_t tree_bytes_ = 0, older_lemma_bytes_ = 0;
};

}  // namespace best_first
