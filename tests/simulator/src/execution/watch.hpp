// Which changes to memory are worth waking a block for.
#pragma once

#include <cstdint>
#include <unordered_set>

namespace strata::simulator {

// If every change woke every block, a chain of waits would cost a switch to each resident block for
// each of its links.
class Watch {
 public:
  void note_poll(const void* address) { polled_.insert(word_of(address)); }

  // A block that has been seen to poll nothing may be waiting for anything.
  void note_change(const void* address) {
    has_news_ = has_news_ || polled_.empty() || polled_.contains(word_of(address));
  }

  bool has_news() const { return has_news_; }
  void clear_news() { has_news_ = false; }

 private:
  // Atomics of different widths may overlap.
  static std::uintptr_t word_of(const void* address) {
    return reinterpret_cast<std::uintptr_t>(address) / sizeof(std::uint64_t);
  }

  std::unordered_set<std::uintptr_t> polled_;
  bool has_news_ = false;
};

}  // namespace strata::simulator
