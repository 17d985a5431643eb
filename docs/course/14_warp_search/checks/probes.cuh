// Predicates for both parts.
#pragma once

#include <cassert>
#include <cstdint>
#include <cstdio>

// True below `answer`. If it `lies`, true or false at whim.
struct Probe {
  __device__ bool operator()(std::uint64_t index) const {
    const bool the_probe_is_within_the_range = first <= index && index < last;
    if (!the_probe_is_within_the_range)
      printf("The predicate is asked about index %llu.\n", static_cast<unsigned long long>(index));
    assert(the_probe_is_within_the_range);
    return the_probe_is_within_the_range &&
           (lies ? (index + answer) * 0x9e3779b97f4a7c15 >> 62 != 0 : index < answer);
  }

  std::uint64_t first;
  std::uint64_t last;
  std::uint64_t answer;
  bool lies = false;
};

// Each call is a load, which the simulator counts.
struct IsMarked {
  __device__ bool operator()(unsigned index) const { return marks[index] != 0; }
  const char* marks;
};
