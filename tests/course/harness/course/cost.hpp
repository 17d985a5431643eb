// Hold launches to a budget, by the simulator's counters. A GPU has none, so there all budgets are
// met.
#pragma once

#include <memory>
#include <string>

#include "course/cases.hpp"

namespace course {

// As in docs/counters.md. `work` is not here, since it depends on the compiler.
enum class Counter {
  global_requests,
  load_sectors,
  store_sectors,
  shared_requests,
  bank_conflicts,
  barriers,
  shuffles,
  atomics,
};

// What counts as a warp's step. Where one thread would take only a few more than a warp, a right
// answer that spends shuffles freely must not pass for one thread's.
enum class Steps { requests_and_shuffles, requests };

class Cost {
 public:
  // Runs and counts `launches`, a block at a time, so that no spin is counted.
  explicit Cost(Action launches);
  ~Cost();

  // If there are more than `most` steps, the work is not shared among the threads, and the part
  // earns nothing. Call it before comparing results.
  void expect_parallel(std::uint64_t most, Steps kind = Steps::requests_and_shuffles) const;

  // A failure names the lines that count most, and gives the `advice`.
  void expect_at_most(Counter counter, std::uint64_t most, const std::string& advice) const;

  // The busiest SM of the timeline may have this much more work than their mean.
  void expect_balance(int percent, const std::string& advice) const;

 private:
  struct Profiles;
  std::unique_ptr<Profiles> profiles_;
};

}  // namespace course
