// One run of the best-first search, and the place to start reading. `start` is the only entry.
//
// The search (search.hpp) runs in slices of fixed effort, so that the caller can give other engines a turn.
// Each thread has a tree of its own, and they exchange lemmas between slices. When memory is full a tree is
// dropped and its lemmas are kept. Once a lemma holds at the root, writer.hpp or race_writer.hpp writes the
// proof.
#pragma once

#include <exception>

#include "../common/system.hpp"
#include "race_writer.hpp"
#include "search.hpp"
#include "writer.hpp"

namespace best_first {

enum class Status { kOpen, kWon, kNoMoveLeft, kOutOfMemory };

struct Job {
  Lists mine, theirs;  // the attacker's sets and the defender's; no two of either are equal
  bool attacker_starts = true;
  std::size_t memory = 0;
  int threads = 1;
  double first_tree = kFirstTree;  // the nodes after which it starts to learn
};

class Run {
 public:
  virtual ~Run() = default;
  // Each thread looks at about this many more sets. With one thread, equal calls give equal proofs.
  virtual Status go_on(Word work) = 0;
  virtual Word nodes() const = 0;
  // The defender's first replies that are not answered yet, in the line that the search favours.
  virtual std::vector<int> open_replies() const = 0;
  // After `kWon`.
  virtual Proof write(const Sink& sink, int first_number) = 0;
};

// Calls `work` with each number at once, on stacks that hold a game as long as the board allows.
inline void on_threads(int count, int points, const std::function<void(int)>& work) {
  constexpr std::size_t kLeastStackBytes = 4 << 20, kStackBytesPerPoint = 16 << 10;
  std::vector<std::exception_ptr> failures(count);
  const std::function<void(int)> guarded = [&](int number) {
    common::prepare_to_throw();
    try {
      work(number);
    } catch (...) {
      failures[number] = std::current_exception();
    }
  };
  {
    std::vector<common::Thread> threads(count);
    for (int number = 0; number < count; ++number)
      if (!threads[number].start(guarded, number, kLeastStackBytes + kStackBytesPerPoint * points))
        throw std::bad_alloc();
  }
  for (const std::exception_ptr& failure : failures)
    if (failure) std::rethrow_exception(failure);
}

// Each thread has a tree of its own, and opens the defender's replies in another order. Between two slices of
// work they hand each other their new lemmas, so nothing needs a lock.
template <int W>
class RunOfWidth : public Run {
 public:
  RunOfWidth(Board board, const Job& job) : board_(std::move(board)), bytes_each_(job.memory / job.threads) {
    for (int thread = 0; thread < job.threads; ++thread)
      searches_.emplace_back(board_, job.attacker_starts ? kAttacker : kDefender, thread, bytes_each_,
                             job.first_tree);
  }

  Status go_on(Word work) override {
    std::vector<std::vector<typename Knowledge<W>::Finding>> news;
    for (Search<W>& search : searches_) news.push_back(search.knowledge().take_findings());
    on_threads(static_cast<int>(searches_.size()), board_.point_count(), [&](int thread) {
      for (int other = 0; other < static_cast<int>(news.size()); ++other)
        if (other != thread) searches_[thread].knowledge().learn(news[other]);
      searches_[thread].go_on(work);
    });
    for (const Search<W>& search : searches_)
      if ((proved_ = search.proved())) return Status::kWon;
    for (Search<W>& search : searches_) {
      if (search.has_given_up()) return Status::kNoMoveLeft;
      if (search.lemma_bytes() + search.other_bytes() <= bytes_each_) continue;
      // With few new lemmas the same tree would grow again.
      if (search.lemma_bytes_of_this_tree() < bytes_each_ / 16 || search.lemma_bytes() > bytes_each_ / 4 * 3)
        return Status::kOutOfMemory;
      search.make_room();
    }
    return Status::kOpen;
  }

  Word nodes() const override {
    Word total = 0;
    for (const Search<W>& search : searches_) total += search.nodes();
    return total;
  }

  std::vector<int> open_replies() const override { return list_of(searches_.front().open_replies()); }

  Proof write(const Sink& sink, int first_number) override {
    if (!proved_) throw std::logic_error("there is no proof yet");
    Proof proof;
    on_threads(1, board_.point_count(), [&](int) {
      for (Search<W>& search : searches_) search.forget_the_tree();
      const Lemma<W>* root = proved_;
      while (root->symmetry)
        root = root->cases[0];  // an image is not written, and at the root either will do
      proof = board_.is_a_race() ? RaceWriter<W>(board_).finish(root, sink, first_number)
                                 : Writer<W>(board_, sink, first_number).finish(root);
    });
    return proof;
  }

 private:
  const Board board_;
  const std::size_t bytes_each_;
  std::deque<Search<W>> searches_;
  const Lemma<W>* proved_ = nullptr;
};

// Sets of points are a small part of the work, so three widths are enough. They hold 16 by 16, 19 by 19, and
// all.
inline std::unique_ptr<Run> start(const Job& job) {
  if (job.mine.empty()) throw std::length_error("the attacker has no set");
  Board board(job.mine, job.theirs);
  if (board.point_count() <= Bits<4>::kPoints) return std::make_unique<RunOfWidth<4>>(std::move(board), job);
  if (board.point_count() <= Bits<6>::kPoints) return std::make_unique<RunOfWidth<6>>(std::move(board), job);
  return std::make_unique<RunOfWidth<kMostPoints / 64>>(std::move(board), job);
}

}  // namespace best_first
