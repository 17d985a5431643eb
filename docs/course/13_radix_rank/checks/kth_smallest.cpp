#include <algorithm>

#include "course/checks.hpp"

using namespace course;

void launch_kth(const unsigned* in, int count, int k, unsigned* out);

// Passes its launch to `run`.
template <class Run>
static void try_kth(std::vector<unsigned> keys, int k, Run run) {
  const DeviceArray<unsigned> in(keys);
  const DeviceArray<unsigned> out(256);
  trying("kth_smallest, with k = ", k, " and count = ", keys.size(), ", of ", keys,
         ". Past `count`, the tile holds no keys.");
  run([&] { launch_kth(in.data(), static_cast<int>(keys.size()), k, out.data()); });
  std::ranges::sort(keys);
  expect_equal("the threads' results", std::vector(256, keys[k]), out.to_host());
}

static int any_below(int count) { return static_cast<int>(random_number(0, count - 1)); }

COURSE_CASE(any_keys, int count) {
  const auto keys = random_numbers<unsigned>(count, 1, UINT32_MAX);
  for (const int k : {0, any_below(count), count - 1}) try_kth(keys, k, run);
}

COURSE_CASE(close_keys, int count) {
  for (const unsigned differing : {0x0U, 0x3U, 0xff00U, 0x01010101U}) {
    auto keys = random_numbers<unsigned>(count, 0, UINT32_MAX);
    for (unsigned& key : keys) key |= ~differing;
    try_kth(keys, any_below(count), run);
  }
}

COURSE_CASE(cost, int count) {
  try_kth(random_numbers<unsigned>(count, 1, UINT32_MAX), count / 2, [&](Action launch) {
    const Cost cost(launch);
    cost.expect_parallel(count);
    cost.expect_at_most(Counter::barriers, 20 * 8, "A round can settle 8 bits of the answer.");
  });
}
