// One run of the kernel: search, prove and write, on worker threads, while the caller keeps watch.
#pragma once

#include <pthread.h>

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>

#include "prove_hold.hpp"
#include "prove_win.hpp"
#include "writer.hpp"

namespace kernel {

using Family = std::vector<std::vector<int>>;

struct Job {
  Family attack, defence;  // no set is empty, and none of the attacker's contains another
  std::vector<Turn> turns;
  int limit;
  int file;  // where the lemmas go
  int first_lemma;
  std::size_t memory;
  int threads;
  bool symmetry;
};

struct Report {
  bool won = false;
  int depth = 0, lemma = -1;
};

// Called some twenty times a second with the nodes so far, and whether the verdict is found.
// It ends the run by throwing.
using Watch = std::function<void(std::uint64_t, bool)>;

// Runs `work(0)` … `work(count - 1)` until one of them ends or `keep_going` says no. Returns whether one
// ended.
inline bool race(Team& team, int count, const std::function<void(int)>& work,
                 const std::function<bool()>& keep_going) {
  std::mutex mutex;
  std::condition_variable ended;
  std::exception_ptr failure;
  bool done = false;
  std::deque<std::function<void()>> bodies;
  std::vector<pthread_t> threads;
  team.stop = false;

  // std::thread cannot be given a stack deep enough for a game of thousands of moves.
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, std::size_t{512} << 20);
  for (int i = 0; i < count; ++i) {
    bodies.push_back([&, i] {
      std::exception_ptr thrown;
      try {
        work(i);
      } catch (const Stopped&) {
        return;
      } catch (...) {
        thrown = std::current_exception();
      }
      const std::lock_guard lock(mutex);
      if (!done) failure = thrown;
      done = true;
      ended.notify_all();
    });
    const auto call = [](void* body) -> void* {
      return (*static_cast<std::function<void()>*>(body))(), nullptr;
    };
    if (pthread_t thread; pthread_create(&thread, &attributes, call, &bodies.back()) == 0)
      threads.push_back(thread);
  }
  pthread_attr_destroy(&attributes);
  if (threads.empty()) throw std::bad_alloc();

  std::exception_ptr interruption;
  try {
    for (bool waiting = true; waiting; waiting = waiting && keep_going()) {
      std::unique_lock lock(mutex);
      waiting = !ended.wait_for(lock, std::chrono::milliseconds(50), [&] { return done; });
    }
  } catch (...) {
    interruption = std::current_exception();
  }
  team.stop = true;
  for (pthread_t thread : threads) pthread_join(thread, nullptr);
  if (interruption || failure) std::rethrow_exception(interruption ? interruption : failure);
  return done;
}

template <int W>
class Run {
 public:
  explicit Run(const Job& job)
      : job_(job),
        attack_(to_bits(job.attack)),
        defence_(to_bits(job.defence)),
        team_(job.turns, is_linear(job.attack), job.memory),
        index_(team_.allowance),
        root_{{attack_.data(), static_cast<int>(attack_.size())},
              {defence_.data(), static_cast<int>(defence_.size())},
              0,
              job.limit} {
    team_.symmetry = job.symmetry;
  }

  Report run(const Watch& watch) {
    const auto keep_going = [&] { return watch(team_.nodes, decided_), true; };
    const auto work = [&](int thread) { search_and_prove(workers_[thread]); };
    // Most runs end before more threads would repay their start. The tables keep what this one did.
    int ticks = 0;
    workers_.emplace_back(team_, index_);
    if (!race(team_, 1, work, [&] { return keep_going() && (job_.threads == 1 || ++ticks < 6); })) {
      team_.table.share();
      team_.parallel = true;
      while (static_cast<int>(workers_.size()) < job_.threads) workers_.emplace_back(team_, index_);
      while (!race(team_, job_.threads, work, [&] { return keep_going() && !team_.table.is_crowded(); }))
        team_.table.grow();
    }
    Piece<W>* proof = proof_;
    Report report{won_, proof->depth};
    const auto write = [&](int) {
      report.lemma = Writer<W>(team_, won_, job_.file, job_.first_lemma).write(proof);
    };
    race(team_, 1, write, keep_going);
    return report;
  }

 private:
  struct Worker {
    Worker(Team& team, PieceIndex<W>& index) : search(team), draft(search, index) {}
    Search<W> search;
    Draft<W> draft;
  };

  void search_and_prove(Worker& worker) {
    if (!decided_) {
      // The score only decides which kind of search gets most of the time.
      Weights<W> weights;
      weigh(root_.attack, weights);
      won_ = worker.search.solve(root_, weights.score > 5 * kOne / 2).won;
      decided_ = true;
    }
    worker.draft.start(won_);
    Proved<W> proved;
    if (won_)
      proved = WinProver<W>(worker.search, worker.draft).prove(root_);
    else
      HoldProver<W>(worker.search, worker.draft).prove(root_);
    proof_ = worker.draft.finish(root_, proved);
  }

  static std::vector<Bits<W>> to_bits(const Family& family) {
    std::vector<Bits<W>> sets(family.size());
    for (std::size_t i = 0; i < family.size(); ++i)
      for (int point : family[i]) sets[i] |= Bits<W>::of(point);
    return sets;
  }

  bool is_linear(const Family& family) const {
    std::vector<Bits<W>> joined(Bits<W>::kPoints);
    for (std::size_t i = 0; i < family.size(); ++i)
      for (int point : family[i]) {
        if (joined[point] & attack_[i]) return false;
        joined[point] |= attack_[i] - Bits<W>::of(point);
      }
    return true;
  }

  const Job& job_;
  std::vector<Bits<W>> attack_, defence_;
  Team team_;
  PieceIndex<W> index_;
  const State<W> root_;
  std::deque<Worker> workers_;
  std::atomic<bool> decided_ = false, won_ = false;
  std::atomic<Piece<W>*> proof_ = nullptr;
};

}  // namespace kernel
