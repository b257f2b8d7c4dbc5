// The lemmas that are written already and may still be cited. It is bounded: once a bucket is full, the lemma
// that took the least work gives way, and the checker is told to forget it.
//
// It changes only while no thread is proving, so it needs no lock.
#pragma once

#include "proof.hpp"

namespace kernel {

template <int W>
struct Shelved {
  using Label = std::conditional_t<(Bits<W>::kPoints <= 256), std::uint8_t, std::uint16_t>;

  Bits<W> points;
  std::int32_t number, depth;
  float work;
  bool has_labels, needs_every_point;
  Label labels[Bits<W>::kPoints];
};

template <int W>
class Shelf {
 public:
  // `checker_bytes` is what a checker needs for each lemma. It will have the same limit on its memory.
  Shelf(Allowance& allowance, std::size_t checker_bytes)
      : allowance_(allowance),
        bucket_count_(1 + allowance.total / kShelfShareDivisor /
                              (sizeof(Bucket) + kWays * std::max(sizeof(Shelved<W>), checker_bytes / 2))) {}

  const Shelved<W>* find(Word key) const {
    if (!used_) return nullptr;
    const Bucket& bucket = buckets_[key % bucket_count_];
    for (int i = 0; i < kWays; ++i)
      if (bucket.key[i] == key && bucket.place[i]) return &at(bucket.place[i]);
    return nullptr;
  }

  // Returns the number of the lemma for which there is now no room, if any. It may be this one.
  std::optional<int> add(Word key, const Piece<W>& piece) {
    if (!used_) {
      buckets_ = Pages<Bucket>(bucket_count_, &allowance_);
      lemmas_ = Pages<Shelved<W>>(bucket_count_ * kWays, &allowance_);
    }
    if (find(key)) return piece.number;  // two threads proved it
    Bucket& bucket = buckets_[key % bucket_count_];
    const auto work = [&](std::uint32_t place) { return place ? at(place).work : -1; };
    const auto way = std::ranges::min_element(bucket.place, {}, work) - bucket.place;
    std::uint32_t& place = bucket.place[way];
    if (work(place) > piece.work) return piece.number;
    const std::optional<int> displaced = place ? std::optional(at(place).number) : std::nullopt;
    if (!place) place = ++used_;
    bucket.key[way] = key;
    fill(at(place), piece);
    return displaced;
  }

 private:
  static constexpr int kWays = 5;
  struct alignas(64) Bucket {
    Word key[kWays];
    std::uint32_t place[kWays];  // from 1. The lemmas lie close together, so that few of them touch few pages
  };

  Shelved<W>& at(std::uint32_t place) const { return lemmas_[place - 1]; }

  static void fill(Shelved<W>& lemma, const Piece<W>& piece) {
    const Statement<W>& statement = *piece.statement;
    lemma.points = statement.points;
    lemma.number = piece.number;
    lemma.depth = piece.depth;
    lemma.work = piece.work;
    lemma.has_labels = statement.labels;
    lemma.needs_every_point = piece.zone == Bits<W>::all();
    if (statement.labels) std::copy_n(statement.labels, statement.points.count(), lemma.labels);
  }

  Allowance& allowance_;
  const std::size_t bucket_count_;
  Pages<Bucket> buckets_;
  Pages<Shelved<W>> lemmas_;
  std::uint32_t used_ = 0;
};

// What the threads have proved so far.
template <int W>
struct Library {
  Library(Allowance& allowance, std::size_t heap_bytes, std::size_t checker_bytes)
      : index(allowance), shelf(allowance, checker_bytes), heap_room(heap_bytes) {}

  PieceIndex<W> index;
  Shelf<W> shelf;
  std::atomic<std::ptrdiff_t> heap_room;
};

}  // namespace kernel
