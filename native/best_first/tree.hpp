// A tree of positions that are not proved yet. It turns lemmas for the replies into a lemma for the move.
//
// Each node has a cost, which is a guess of the work that its proof still needs. A subclass makes the
// guesses, and chooses where to search. There are no disproofs, since the search looks only for wins.
#pragma once

#include <cmath>
#include <memory>

#include "knowledge.hpp"
#include "lessons.hpp"

namespace best_first {

constexpr double kHopeless = 1e30;

template <int W>
class Tree {
 public:
  // Trees with different seeds take the defender's replies in different orders. 0 takes the heaviest first.
  Tree(Knowledge<W>& knowledge, Player first, int seed) : known_(knowledge), first_(first), seed_(seed) {}
  virtual ~Tree() = default;

  // The position must be the root. It goes on until that is proved, or the position's work reaches the limit.
  void grow(Word work_limit) {
    pause_at_ = work_limit;
    const auto search_root = [&](auto& root) {
      visit(root, kHopeless);
      cost_ = root.cost;
      proved_ = root.lemma;
    };
    if (first_ == kAttacker) return search_root(*(root_ = &attacker_node()));
    if (!defenders_root_) defenders_root_ = defender_node(kNone);
    search_root(*defenders_root_);
  }

  const Lemma<W>* proved() const { return proved_; }
  bool has_given_up() const { return !proved_ && cost_ >= kHopeless; }
  // The defender's first replies that are still open, after the first move that has had the most effort.
  Bits<W> open_replies() const {
    const DefenderNode* node = defenders_root_.get();
    if (root_)
      for (const Move& move : root_->moves)
        if (move.node && (!node || move.node->effort > node->effort)) node = move.node.get();
    return node ? node->unanswered : Bits<W>();
  }
  Word nodes() const { return nodes_; }
  std::size_t bytes() const { return bytes_ + lessons_.size() * sizeof(Lesson<W>); }
  const std::deque<Lesson<W>>& lessons() const { return lessons_; }

 protected:
  using Take = typename Position<W>::Take;
  using Block = typename Position<W>::Block;

  struct Node {
    const Lemma<W>* lemma = nullptr;
    double cost = 0;
    Word effort = 0;  // the nodes that its visits have added, and at least one for each visit
    Lesson<W>* lesson = nullptr;
  };
  struct AttackerNode;
  struct Reply {
    int point;
    AttackerNode* node;
  };
  struct DefenderNode : Node {
    int move = kNone;    // the attacker's, which led here
    Bits<W> unanswered;  // the replies that spoil all the cases so far
    std::vector<const Lemma<W>*> cases;
    std::vector<Reply> open;  // the few of them that are being searched
    Reply hardest_answered = {kNone, nullptr};
  };
  struct Move {
    int point;
    float rating;  // what it means is up to the subclass
    std::unique_ptr<DefenderNode> node = nullptr;
  };
  struct AttackerNode : Node {
    std::vector<Move> moves;  // listed at the first visit
    float guess = 1;          // its first cost
    int hope = kNone;
    Hints hints;
    Word effort_at_next_lookup = 0;
  };

  // Each is about the present position. A list of weights has one for each point.
  virtual double guess(const AttackerNode& node) = 0;
  virtual const std::vector<float>& weights_for(Player player) = 0;
  virtual void rate_moves(AttackerNode& node) = 0;
  virtual std::size_t most_open_replies(const DefenderNode& node) const = 0;
  virtual double cost_of_waiting(const DefenderNode& node, int replies) const = 0;
  // These work below a node until it is proved, or a limit of the subclass's own kind is reached. The first
  // returns the move that won, or else the one that seems best.
  virtual const Move* search(AttackerNode& node, double limit) = 0;
  virtual void search(DefenderNode& node, double limit) = 0;

  // Makes the move's node, or searches below it.
  void try_move(Move& move, double limit) {
    const Take take(at_, move.point);
    if (move.node) {
      visit(*move.node, limit);
    } else {
      move.node = defender_node(move.point);
    }
  }

  void try_reply(DefenderNode& node, Reply reply, double limit) {
    {
      const Block block(at_, reply.point);
      visit(*reply.node, limit);
    }
    if (reply.node->lemma) add_known_cases(node);
    update(node);
  }

  // The heaviest moves, in order, each rated by its weight as a share of the first's. A threat of hers leaves
  // one.
  void list_moves(AttackerNode& node, std::size_t most) {
    if (const Bits<W> forced = at_.their_threats()) {
      if (forced.count() == 1) node.moves.push_back({forced.lowest(), 1});
      return;
    }
    const std::vector<float>& weights = weights_for(kAttacker);
    std::vector<int> points;
    Bits<W> images;
    const std::vector<const Symmetry*> symmetries = at_.symmetries();
    at_.free.each([&](int point) {
      if (weights[point] <= 0 || images.has(point)) return;
      points.push_back(point);
      for (const Symmetry* symmetry : symmetries) images.insert(symmetry->point[point]);
    });
    const std::size_t count = std::min(points.size(), most);
    std::ranges::partial_sort(points, points.begin() + count, [&](int a, int b) {
      return std::pair(-weights[a], a) < std::pair(-weights[b], b);
    });
    node.moves.reserve(count);
    bytes_ += count * sizeof(Move);
    for (std::size_t rank = 0; rank < count; ++rank)
      node.moves.push_back({points[rank], weights[points[rank]] / weights[points[0]]});
  }

  static void rate_the_hope(AttackerNode& node, float rating) {
    if (node.hope == kNone) return;
    std::erase_if(node.moves, [&](const Move& move) { return move.point == node.hope; });
    node.moves.push_back({node.hope, rating});
  }

  bool must_pause() const { return at_.work >= pause_at_; }

  Knowledge<W>& known_;
  Position<W>& at_ = known_.at;

 private:
  AttackerNode& attacker_node() {
    const auto [place, is_new] = table_.try_emplace(at_.key);
    AttackerNode& node = place->second;
    if (!is_new) return node;
    ++nodes_;
    bytes_ += sizeof(AttackerNode) + 6 * sizeof(void*);
    if ((node.lemma = known_.quick_win())) return node;
    node.hope = known_.threats.hope();
    node.hints = {node.hope != kNone ? 1.0f : 0.0f, at_.their_threats() ? 1.0f : 0.0f,
                  std::log(1.0f + static_cast<float>(known_.threats.tried())) / 4};
    node.cost = node.guess = static_cast<float>(guess(node));
    return node;
  }

  // The attacker has just made the move.
  std::unique_ptr<DefenderNode> defender_node(int move) {
    bytes_ += sizeof(DefenderNode) + 24 * sizeof(void*);
    auto node = std::make_unique<DefenderNode>();
    node->move = move;
    node->unanswered = at_.free;
    if (at_.potential() < 1 || known_.threats.defender_wins()) {
      node->cost = kHopeless;
      return node;
    }
    for (int set : at_.mine.close)
      if (at_.mine.missing[set] == 1) add_case(*node, known_.lemmas.completing(set));
    if (node->cases.empty()) add_known_cases(*node);
    if (node->cases.empty())
      if (const Lemma<W>* after_a_pass = known_.win_by_threats()) add_case(*node, after_a_pass);
    update(*node);
    return node;
  }

  void visit(AttackerNode& node, double limit) {
    if (node.lemma) return;
    if (node.effort >= node.effort_at_next_lookup) {
      if ((node.lemma = known_.find())) return;
      node.effort_at_next_lookup = node.effort + node.effort / kLookupsForEachDoubling;
    }
    if (node.moves.empty()) rate_moves(node);
    const Word before = nodes_;
    const Move* best = search(node, limit);
    node.effort += std::max<Word>(1, nodes_ - before);
    if (best) node.lemma = best->node->lemma;
    note(node, best ? best->point : kNone);
    if (!node.lemma) return;
    known_.remember_searched(node.lemma, node.effort);
    node.moves = std::vector<Move>();
  }

  void visit(DefenderNode& node, double limit) {
    if (node.lemma || node.cost >= kHopeless) return;
    const Word before = nodes_;
    const Bits<W> choices = node.unanswered;
    update(node);
    search(node, limit);
    node.effort += std::max<Word>(1, nodes_ - before);
    note(node, choices);
  }

  void note(AttackerNode& node, int best) {
    const bool is_settled = node.lemma || node.cost >= kHopeless;
    if (node.effort < kLeastEffortOfALesson && !is_settled) return;
    Lesson<W>& lesson = lesson_of(node, kAttacker, at_.free);
    // A move that was only tried first teaches nothing new.
    lesson.best =
        node.moves.size() > 1 && (node.lemma || node.effort >= kLeastEffortOfAChoice) ? best : kNone;
    lesson.hints = node.hints;
    const double cost = 1 + static_cast<double>(node.effort) + (node.lemma ? 0 : node.cost);
    lesson.log_cost = static_cast<float>(std::min(kMostLogCost, std::log(cost)));
    lesson.is_proved = node.lemma;
  }

  void note(DefenderNode& node, const Bits<W>& choices) {
    if (node.effort < kLeastEffortOfALesson || choices.count() < 2) return;
    const auto whole_cost = [](const Reply& reply) {
      if (!reply.node) return 0.0;
      return static_cast<double>(reply.node->effort) + (reply.node->lemma ? 0 : reply.node->cost);
    };
    Reply hardest = node.hardest_answered;
    for (const Reply& reply : node.open) hardest = std::ranges::max(hardest, reply, {}, whole_cost);
    Lesson<W>& lesson = lesson_of(node, kDefender, choices);
    lesson.best = hardest.point;
    if (hardest.node) lesson.choices.insert(hardest.point);
  }

  Lesson<W>& lesson_of(Node& node, Player player, const Bits<W>& choices) {
    if (!node.lesson)
      node.lesson = &lessons_.emplace_back(Lesson<W>{at_.attacker, at_.defender, choices, player});
    node.lesson->effort = node.effort;
    return *node.lesson;
  }

  // Takes in the replies that are now answered, opens others in their place, and sets the cost.
  void update(DefenderNode& node) {
    const std::vector<float>* weights = nullptr;
    const std::vector<const Symmetry*> symmetries = at_.symmetries();
    while (true) {
      for (const Reply& reply : node.open)
        if (reply.node->lemma && node.unanswered.has(reply.point)) add_answer(node, reply);
      std::erase_if(node.open, [&](const Reply& reply) { return !node.unanswered.has(reply.point); });
      if (!node.unanswered) {
        node.lemma = known_.lemmas.joining(node.move, node.cases);
        return;
      }
      Bits<W> waiting = node.unanswered;
      for (const Reply& reply : node.open) {
        waiting -= Bits<W>::of(reply.point);
        // The image of its lemma will answer these.
        for (const Symmetry* symmetry : symmetries) waiting -= Bits<W>::of(symmetry->point[reply.point]);
      }
      if (!waiting || node.open.size() >= most_open_replies(node)) {
        node.cost = cost_of_waiting(node, waiting.count());
        for (const Reply& reply : node.open) node.cost += reply.node->cost;
        return;
      }
      if (waiting.count() > 1 && !weights) weights = &weights_for(kDefender);
      const int reply = weights ? heaviest(waiting, *weights) : waiting.lowest();
      const Block block(at_, reply);
      node.open.push_back({reply, &attacker_node()});
    }
  }

  int heaviest(const Bits<W>& points, const std::vector<float>& weights) const {
    int best = kNone;
    float most = -1;
    points.each([&](int point) {
      const Word luck = seed_ ? common::mix(at_.key + Word{kMostPoints} * seed_ + point) % 256 : 0;
      const float weight = weights[point] * (1 + kJitter / 256 * static_cast<float>(luck));
      if (best == kNone || weight > most) most = weight, best = point;
    });
    return best;
  }

  void add_answer(DefenderNode& node, const Reply& reply) {
    add_case(node, reply.node->lemma);
    if (node.unanswered.has(reply.point)) throw std::runtime_error("two positions have the same hash");
    const AttackerNode* hardest = node.hardest_answered.node;
    if (reply.node->effort > (hardest ? hardest->effort : 0)) node.hardest_answered = reply;
  }

  // A lemma that holds here answers every reply that does not spoil it.
  void add_case(DefenderNode& node, const Lemma<W>* lemma) {
    if (node.unanswered.within(lemma->zone)) return;
    const std::optional<Bits<W>> spoilers = lemma->spoilers_at(at_);
    if (!spoilers || node.unanswered.within(*spoilers)) return;
    node.unanswered &= *spoilers;
    node.cases.push_back(lemma);
  }

  void add_known_cases(DefenderNode& node) {
    std::vector<std::pair<int, const Lemma<W>*>> by_size;
    known_.find([&](const Lemma<W>* lemma) {
      if (!node.unanswered.within(lemma->zone)) by_size.emplace_back(lemma->zone.count(), lemma);
      return false;
    });
    std::ranges::stable_sort(by_size, {}, [](const auto& sized) { return sized.first; });
    for (const auto& sized : by_size) add_case(node, sized.second);
  }

  const Player first_;
  const int seed_;
  std::unordered_map<Word, AttackerNode> table_;
  AttackerNode* root_ = nullptr;
  std::unique_ptr<DefenderNode> defenders_root_;
  std::deque<Lesson<W>> lessons_;
  const Lemma<W>* proved_ = nullptr;
  double cost_ = 1;
  Word nodes_ = 0, pause_at_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace best_first
