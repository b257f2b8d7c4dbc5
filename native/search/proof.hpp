// A proof in memory: pieces of certificate text that refer to one another.
#pragma once

#include <charconv>
#include <cstring>
#include <string>
#include <string_view>

#include "rules.hpp"

namespace kernel {

template <int W>
struct Statement {
  State<W> state;
  const std::uint16_t* labels;  // the canonical label of each of its points in order, or null
};

// The proof of one residual. The writer makes it a lemma or copies it into each place that uses it.
template <int W>
struct Piece {
  std::atomic<const Statement<W>*> statement;  // kept only once something may cite it
  std::uint32_t length, steps;
  std::int32_t depth;  // of a win
  std::int32_t number;
  std::uint32_t uses : 31, cited : 1;

  std::string_view text() const { return {reinterpret_cast<const char*>(this + 1), length}; }
};

// In a piece's text, each of these bytes is followed by the address of another piece.
constexpr char kUse = 1, kCite = 2;

class Text {
 public:
  Text& operator<<(char c) { return *room(1) = c, ++size, *this; }
  Text& operator<<(std::string_view text) {
    std::memcpy(room(text.size()), text.data(), text.size());
    return size += text.size(), *this;
  }
  Text& operator<<(int number) {
    char* end = room(12);
    return size += std::to_chars(end, end + 12, number).ptr - end, *this;
  }
  template <int W>
  Text& operator<<(const Bits<W>& set) {
    set.each([&](int point) { *this << point << ','; });
    return --size, *this;
  }
  void refer(char how, const void* piece) {
    *this << how << std::string_view(reinterpret_cast<char*>(&piece), sizeof piece);
  }
  // Makes the steps from `start` on the case for `reply`.
  void put_case(std::size_t start, int reply) {
    const std::size_t end = size;
    *this << ' ' << reply;
    std::rotate(data_.begin() + start, data_.begin() + end, data_.begin() + size);
  }
  std::string_view from(std::size_t start) const { return {data_.data() + start, size - start}; }

  std::size_t size = 0;

 private:
  char* room(std::size_t count) {
    if (size + count > data_.size()) data_.resize(2 * (size + count));
    return data_.data() + size;
  }
  std::vector<char> data_;
};

// Memory for one thread's pieces, which lasts until the proof is written.
class Heap {
 public:
  explicit Heap(Allowance& allowance) : allowance_(allowance) {}

  template <class T>
  T* take(std::size_t count, std::size_t extra_bytes = 0) {
    const std::size_t words = (count * sizeof(T) + extra_bytes + 7) / 8;
    if (chunks_.empty() || used_ + words > chunks_.back().size()) {
      chunks_.emplace_back(std::max(words, std::size_t{1 << 14} << std::min<std::size_t>(chunks_.size(), 5)),
                           &allowance_);
      used_ = 0;
    }
    return reinterpret_cast<T*>(&chunks_.back()[(used_ += words) - words]);
  }

 private:
  Allowance& allowance_;
  std::vector<Pages<Word>> chunks_;
  std::size_t used_ = 0;
};

// The pieces by key. Unlike the transposition table it forgets nothing.
template <int W>
class PieceIndex {
 public:
  explicit PieceIndex(Allowance& allowance) : allowance_(allowance) {}

  Piece<W>* find(Word key, bool shared) {
    Shard& shard = shards_[key >> 60];
    Guard guard(shard.lock, shared);
    return shard.used ? shard.slot(key).piece : nullptr;
  }

  void add(Word key, Piece<W>* piece, bool shared) {
    Shard& shard = shards_[key >> 60];
    Guard guard(shard.lock, shared);
    if (3 * shard.used >= 2 * shard.slots.size()) {
      Pages<Slot> old(std::max<std::size_t>(256, 2 * shard.slots.size()), &allowance_);
      std::swap(old, shard.slots);
      for (const Slot& slot : old)
        if (slot.piece) shard.slot(slot.key) = slot;
    }
    shard.slot(key) = {key, piece};
    ++shard.used;
  }

 private:
  struct Slot {
    Word key;
    Piece<W>* piece;
  };
  struct alignas(64) Shard {
    Slot& slot(Word key) {
      for (std::size_t i = key;; ++i)
        if (Slot& found = slots[i & (slots.size() - 1)]; !found.piece || found.key == key) return found;
    }
    Pages<Slot> slots;
    std::size_t used = 0;
    SpinLock lock;
  };

  Allowance& allowance_;
  Shard shards_[16];
};

}  // namespace kernel
