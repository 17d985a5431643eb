// Time calls.
#pragma once

#include <functional>
#include <vector>

#include <strata/buffer.hpp>

namespace bench {

enum class Timing {
  cold,    // The GPU's time, from an empty cache.
  warm,    // The same, with the cache as the run before left it.
  graph,   // As `cold`, for a graph of the call.
  host,    // The host's time to enqueue it.
  waited,  // The host's time until it is done.
};

class Timer {
 public:
  static constexpr int runs = 15;
  static inline Timing usual = Timing::cold;

  explicit Timer(cudaStream_t stream, Timing timing = usual);
  ~Timer();
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;

  // The median time of `call` in microseconds.
  double time(const std::function<void()>& call);

 private:
  double time_once(const std::function<void()>& call);
  double between_events(const std::function<void()>& call);
  double in_graph(const std::function<void()>& call);
  double on_host(const std::function<void()>& call);

  cudaStream_t stream_;
  Timing timing_;
  cudaEvent_t start_ = nullptr;
  cudaEvent_t stop_ = nullptr;
  strata::Buffer<uint4> junk_;
};

}  // namespace bench
