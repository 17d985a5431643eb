// Seeded random calls, sizes and data. Each host thread has a context, in which it queues several
// different calls before it looks at any.
#include <array>
#include <cmath>
#include <future>

#include "support.cuh"
#include "trial.hpp"

namespace {

#ifdef STRATA_SIMULATOR
constexpr int cases = 96;
constexpr double usual_bits = 13;
constexpr double most_bits = 13;
#else
constexpr int cases = 102'400;
constexpr double usual_bits = 16.5;
constexpr double most_bits = 22.5;
#endif

constexpr int host_threads = 8;
constexpr int at_once = 4;

// The case that `seed` stands for. Sizes are even in their logarithm, and a few are large.
void begin_case(contract::Trial& trial, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const bool is_large = random() % 256 == 0;
  const auto size = [&](double least, double most) {
    return static_cast<std::int64_t>(
        std::exp2(std::uniform_real_distribution(least, most)(random)));
  };
  const contract::Call& call = contract::all_calls[random() % contract::all_calls.size()];
  const contract::Shape shape{.n = is_large ? size(usual_bits, most_bits) : size(0, usual_bits),
                              .keys = size(0, is_large ? most_bits : usual_bits - 2) - 1,
                              .segments = size(0, is_large ? most_bits : usual_bits - 1) - 1,
                              .in_place = random() % 2 == 0};
  trial.begin(call, shape, seed);
}

// Returns the first fault among this thread's cases, if there is one.
std::string run_cases(int thread) {
  strata::Context context;
  std::array<contract::Trial, at_once> trials;
  for (int first = thread * at_once; first < cases; first += host_threads * at_once) {
    for (int i = 0; i < at_once; ++i) {
      begin_case(trials[i], first + i);
      trials[i].fill(first + i, context.stream());
    }
    for (contract::Trial& trial : trials) trial.enqueue(context);
    for (int i = 0; i < at_once; ++i) {
      const std::string fault = trials[i].fault(context.stream());
      if (!fault.empty()) return "case " + std::to_string(first + i) + ": " + fault;
    }
  }
  return "";
}

}  // namespace

TEST_CASE("random calls that share contexts, on several streams at once, are all right") {
  std::array<std::future<std::string>, host_threads> faults;
  for (int i = 0; i < host_threads; ++i) faults[i] = std::async(std::launch::async, run_cases, i);
  for (std::future<std::string>& fault : faults) CHECK(fault.get() == "");
}
