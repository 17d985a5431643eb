// The cases that both parts share. Each part's driver has its own `launch_search`.
#pragma once

#include "course/checks.hpp"
#include "probes.cuh"

using namespace course;
using Wide = std::uint64_t;

void launch_search(Probe probe, Wide* out);
void launch_search(unsigned length, IsMarked is_marked, Wide* out);

inline void try_answer(Wide first, Wide length, Wide distance) {
  const DeviceArray<Wide> out(64);
  trying("Two warps search [", first, ", ", first + length, "). The predicate is true below ",
         first + distance, ".");
  run([&] { launch_search({first, first + length, first + distance}, out.data()); });
  expect_equal("the threads' results", std::vector(64, first + distance), out.to_host());
}

// The answer is `distance` into an array of `length`. The search's own store is one request.
inline void try_trips(int length, int distance, int parallel_steps, int trips, const char* advice) {
  std::vector<char> host(distance, 1);
  host.resize(length);
  const DeviceArray<char> marks(host);
  const DeviceArray<Wide> out(32);
  trying("A warp searches ", length, " keys, and the answer is ", distance, ".");
  const Cost cost([&] { launch_search(length, {marks.data()}, out.data()); });
  cost.expect_parallel(parallel_steps, Steps::requests);
  expect_equal("the lanes' results", std::vector<Wide>(32, distance), out.to_host());
  cost.expect_at_most(Counter::global_requests, trips + 1,
                      text("One of those stores the result. ", advice));
}

COURSE_CASE(every_answer, int length) {
  for (int distance = 0; distance <= length; ++distance) try_answer(10, length, distance);
}

// The range ends at the last value of its type, if that is 32 bits wide.
COURSE_CASE(long_ranges, std::int64_t length) {
  const Wide first = length <= UINT32_MAX ? UINT32_MAX - length : 5;
  for (const Wide distance :
       {0L, 1L, length / 2, length / 2 + 1, random_number(0, length), length - 1, length})
    try_answer(first, length, distance);
}
