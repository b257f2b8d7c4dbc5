// All that the engines need of the operating system. system.cpp has it for Windows and for POSIX.
#pragma once

#include <cstddef>
#include <functional>

namespace common {

// Zeroed pages, or null. Reserved ones must be committed before use: Windows charges for the others at once.
void* allocate_pages(std::size_t bytes);
void* reserve_pages(std::size_t bytes);
bool commit_pages(void* start, std::size_t bytes);
void release_pages(void* start, std::size_t bytes);

// Whether there is room for the small things that the runtimes cannot do without.
bool has_spare_address_space();

// A thread's first exception needs memory, and glibc ends the process if there is none. This takes it now.
void prepare_to_throw();

// std::thread cannot be given a deep stack. The destructor waits for the thread to end.
class Thread {
 public:
  Thread() = default;
  Thread(const Thread&) = delete;
  ~Thread();

  // Calls `work(number)`, which must outlast the thread. Returns whether the system had room for it.
  bool start(const std::function<void(int)>& work, int number, std::size_t stack_bytes) noexcept;

 private:
  struct Running;
  Running* running_ = nullptr;
};

}  // namespace common
