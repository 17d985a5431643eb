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
  bytes,
  shared_requests,
  bank_conflicts,
  barriers,
  shuffles,
  atomics,
};

// What counts as a warp's step. Where one thread would take only a few more than a warp, a right
// answer that spends shuffles freely must not pass for one thread's.
enum class Steps { requests_and_shuffles, requests };

// Who should have equal shares of the work: the SMs of the timeline, or the warps of a block.
enum class Among { sms, warps };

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

  // In the last launch, the busiest of them may have this much more work than their mean.
  void expect_balance(Among among, int percent, const std::string& advice) const;

 private:
  struct Profiles;
  std::unique_ptr<Profiles> profiles_;
};

}  // namespace course
