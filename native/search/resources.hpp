// Memory that counts against the user's limit, and the ways in which a run ends early.
#pragma once

#include <sys/mman.h>

#include <atomic>
#include <cstddef>
#include <new>
#include <utility>

namespace kernel {

struct Stopped {};  // Ctrl-C, the time limit, or another thread that finished first

class Allowance {
 public:
  explicit Allowance(std::size_t bytes) : total(bytes) {}
  void take(std::size_t bytes) {
    if (used_.fetch_add(bytes) + bytes <= total) return;
    give_back(bytes);
    throw std::bad_alloc();
  }
  void give_back(std::size_t bytes) { used_ -= bytes; }
  const std::size_t total;

 private:
  std::atomic<std::size_t> used_ = 0;
};

// Zeroed pages, which cost nothing until they are touched. Without an allowance they are not counted.
template <class T>
class Pages {
 public:
  Pages() = default;
  Pages(std::size_t count, Allowance* allowance) : count_(count), allowance_(allowance) {
    if (allowance_) allowance_->take(bytes());
    void* start =
        mmap(nullptr, bytes(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
    if (allowance_) madvise(start, bytes(), MADV_HUGEPAGE);
#endif
    data_ = static_cast<T*>(start);
  }
  Pages(Pages&& other) noexcept { *this = std::move(other); }
  Pages& operator=(Pages&& other) noexcept {
    std::swap(data_, other.data_), std::swap(count_, other.count_), std::swap(allowance_, other.allowance_);
    return *this;
  }
  ~Pages() {
    if (data_) munmap(data_, bytes());
    if (allowance_) allowance_->give_back(bytes());
  }
  T& operator[](std::size_t i) const { return data_[i]; }
  T* begin() const { return data_; }
  T* end() const { return data_ + count_; }
  std::size_t size() const { return count_; }
  std::size_t bytes() const { return count_ * sizeof(T); }

 private:
  T* data_ = nullptr;
  std::size_t count_ = 0;
  Allowance* allowance_ = nullptr;
};

// A stack of the sets along the current line of play.
template <class T>
class Arena {
 public:
  explicit Arena(Allowance& allowance)
      : pages_(allowance.total / sizeof(T) + kStep, nullptr),
        top_(pages_.begin()),
        paid_(top_),
        allowance_(allowance) {}

  T* take(int count) {
    T* start = top_;
    top_ += (count + 15) & ~7;  // whole vectors, and one to spare
    while (top_ > paid_) allowance_.take(kStep * sizeof(T)), paid_ += kStep;
    return start;
  }

  // Frees, when it ends, all that was taken during its life.
  class Scope {
   public:
    explicit Scope(Arena& arena) : arena_(arena), top_(arena.top_) {}
    ~Scope() { arena_.top_ = top_; }

   private:
    Arena& arena_;
    T* top_;
  };

 private:
  static constexpr std::size_t kStep = (1 << 16) / sizeof(T);
  Pages<T> pages_;
  T *top_, *paid_;
  Allowance& allowance_;
};

class SpinLock {
 public:
  void lock() {
    while (held_.exchange(true, std::memory_order_acquire)) {
    }
  }
  void unlock() { held_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool> held_;
};

// Locks only when there is another thread to keep out.
class Guard {
 public:
  Guard(SpinLock& lock, bool shared) : lock_(shared ? &lock : nullptr) {
    if (lock_) lock_->lock();
  }
  ~Guard() {
    if (lock_) lock_->unlock();
  }

 private:
  SpinLock* lock_;
};

}  // namespace kernel
