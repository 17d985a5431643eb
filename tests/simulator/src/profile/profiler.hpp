// Adds up a launch's requests, and hands the result to whoever asked for it.
#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "execution/launch.hpp"
#include "profile/control_flow.hpp"
#include "profile/request.hpp"
#include "profile/trace.hpp"

namespace strata::simulator {

class Profiler {
 public:
  // Null unless `profile` is running in this host thread, or the environment asks for counters or a
  // trace.
  static std::unique_ptr<Profiler> start_if_wanted(const Launch& launch);

  explicit Profiler(const Launch& launch);

  void count(std::uint64_t block, const Request& request);
  void finish();

  ControlFlow flow;

 private:
  const Launch& launch_;
  std::unordered_map<Site, Counters> by_site_;
  std::vector<std::uint64_t> block_work_;
  std::vector<std::uint64_t> warp_work_;
  std::unique_ptr<Trace> trace_;
};

}  // namespace strata::simulator
