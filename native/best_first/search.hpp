// One thread's search. It starts with proof numbers, which settle most boards. If they do not, it goes on in
// rounds: it practises on exercises, fits the network to all its lessons, and grows a new and larger tree
// that the network guides. Lemmas stay from round to round, so all that was proved is found again at once.
#pragma once

#include "guided.hpp"
#include "practice.hpp"
#include "proof_numbers.hpp"

namespace best_first {

template <int W>
class Search {
 public:
  Search(const Board& board, Player first, int seed, std::size_t memory, double first_tree)
      : at_(board),
        first_(first),
        seed_(seed),
        first_tree_(first_tree),
        dice_(seed),
        of_exercises_(memory / 16),
        of_the_root_(memory / 64) {}

  // Goes on from where it was, until the root is proved or about that much more work is done.
  void go_on(Word work) {
    const Word limit = at_.work + work;
    while (!proved() && !has_given_up() && at_.work < limit) {
      if (exercise_ || practice_left_ > 0) {
        practise(limit);
      } else if (batches_left_ > 0) {
        study();
      } else {
        if (!tree_) tree_ = new_tree(known_, first_);
        tree_->grow(limit);
        open_replies_ = tree_->open_replies();
        if (!proved() && static_cast<double>(tree_->nodes()) >= tree_size_) start_a_round();
      }
    }
  }

  // Later trees are kept to the size of this one.
  void make_room() {
    if (!tree_) return;
    tree_size_ = static_cast<double>(tree_->nodes()) / kTreeGrowth;
    start_a_round();
  }

  void forget_the_tree() {
    if (!tree_) return;
    older_nodes_ += tree_->nodes();
    older_lemma_bytes_ = lemma_bytes();
    tree_.reset();
  }

  Knowledge<W>& knowledge() { return known_; }
  const Lemma<W>* proved() const { return tree_ ? tree_->proved() : nullptr; }
  bool has_given_up() const { return tree_ && tree_->has_given_up(); }
  const Bits<W>& open_replies() const { return open_replies_; }
  Word nodes() const { return older_nodes_ + (tree_ ? tree_->nodes() : 0); }
  std::size_t lemma_bytes() const { return known_.bytes(); }
  std::size_t lemma_bytes_of_this_tree() const {
    return lemma_bytes() - std::min(lemma_bytes(), older_lemma_bytes_);
  }
  std::size_t other_bytes() const {
    return (tree_ ? tree_->bytes() : 0) + of_exercises_.bytes() + of_the_root_.bytes();
  }

 private:
  // Its lemmas are dropped with it, since few of them would be of use.
  struct Attempt {
    Attempt(Position<W>& at, Player first, Dice& dice) : exercise(at, first, dice), known(at) {}
    Exercise<W> exercise;
    Knowledge<W> known;
    std::unique_ptr<Tree<W>> tree;
  };

  std::unique_ptr<Tree<W>> new_tree(Knowledge<W>& known, Player first) {
    if (learner_) return std::make_unique<Guided<W>>(known, first, seed_, *learner_);
    return std::make_unique<ProofNumbers<W>>(known, first, seed_);
  }

  void start_a_round() {
    of_the_root_.add(tree_->lessons(),
                     std::max(kLeastEffortOfALesson, tree_->nodes() / kNodesForEachLeastEffort));
    forget_the_tree();
    practice_left_ =
        std::clamp(kShareOfPractice * tree_size_, kLeastPractice * first_tree_, kMostPractice * first_tree_);
    batches_ = batches_left_ = 1 + static_cast<int>(kBatchesForEachNode * practice_left_);
    tree_size_ *= kTreeGrowth;
  }

  void practise(Word limit) {
    if (!exercise_) {
      exercise_.emplace(at_, first_, dice_);
      exercise_->tree = new_tree(exercise_->known, kAttacker);
    }
    Tree<W>& tree = *exercise_->tree;
    tree.grow(std::min(limit, at_.work + kWorkBetweenLooks));
    if (!tree.proved() && !tree.has_given_up() && tree.nodes() < kNodesOfAnExercise) return;
    of_exercises_.add(tree.lessons(), kLeastEffortOfALesson);
    practice_left_ -= static_cast<double>(tree.nodes() + kLeastEffortOfALesson);
    older_nodes_ += tree.nodes();
    exercise_.reset();
  }

  void study() {
    if (!learner_) learner_.emplace(at_);
    for (int i = 0; i < kBatch; ++i) {
      const bool is_of_the_root = of_exercises_.empty() || (i < kRootsShareOfABatch && !of_the_root_.empty());
      const Lessons<W>& lessons = is_of_the_root ? of_the_root_ : of_exercises_;
      if (!lessons.empty()) learner_->learn(lessons.drawn_by(dice_.roll()));
    }
    // The steps shrink within each round, so that the weights settle.
    learner_->move_the_weights(kRate *
                               (0.1f + static_cast<float>(batches_left_--) / static_cast<float>(batches_)));
  }

  Position<W> at_;
  Knowledge<W> known_{at_};
  const Player first_;
  const int seed_;
  const double first_tree_;
  Dice dice_;
  Lessons<W> of_exercises_, of_the_root_;
  std::optional<Learner<W>> learner_;
  std::unique_ptr<Tree<W>> tree_;
  std::optional<Attempt> exercise_;
  double tree_size_ = first_tree_, practice_left_ = 0;  // in nodes
  Bits<W> open_replies_;
  int batches_ = 0, batches_left_ = 0;
  Word older_nodes_ = 0;
  std::size_t older_lemma_bytes_ = 0;
};

}  // namespace best_first
