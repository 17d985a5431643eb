#include "haystacks.hpp"

void launch_find(int blocks, const int* in, int n, bool is_strided, Found* first);
void launch_overtaken(const int* in, int n, Found* first);
void launch_far(std::int64_t match, std::uint64_t n, Found* first);

static void try_overtaken(int n) {
  const DeviceArray<int> in(haystack(n, n));
  trying("agent::find_if of ", described(n, n),
         ". Just as it begins, *first is lowered to 0. The whole block must stop together.");
  under_every_schedule([&] {
    const DeviceArray<Found> found(std::vector<Found>(1, n));
    run([&] { launch_overtaken(in.data(), n, found.data()); });
    expect_equal<Found>("*first", 0, found.to_host()[0]);
  });
}

static void try_far(std::int64_t match) {
  constexpr Found n = 1ULL << 33;
  const DeviceArray<Found> found(std::vector<Found>(1, n));
  trying(
      "agent::find_if, with 64-bit offsets, of one tile among 2^33 computed items. They all match "
      "from ",
      match, " on.");
  run([&] { launch_far(match, n, found.data()); });
  expect_equal<Found>("*first", match, found.to_host()[0]);
}

COURSE_CASE(first_match, int n) {
  const int blocks = n > 1024 ? 5 : (n + 255) / 256;
  for (const int first : places_in(n)) {
    const DeviceArray<int> in(haystack(n, first));
    for (const bool is_strided : {false, true}) {
      trying("agent::find_if, in ", blocks, is_strided ? " strided" : " contiguous",
             " shares of tiles of 256, of ", described(n, first), ".");
      under_every_schedule([&] {
        const DeviceArray<Found> found(std::vector<Found>(1, n));
        run([&] { launch_find(blocks, in.data(), n, is_strided, found.data()); });
        expect_equal<Found>("*first", first, found.to_host()[0]);
      });
    }
  }
  try_overtaken(n);
  try_far((1LL << 32) + n);
}

// The first block finds the only match in its second tile, before the others start.
COURSE_CASE(stops_early, int n) {
  constexpr int first = 4 * 256 + 200;
  std::vector<int> items(n, 1);
  items[first] = 2;
  const DeviceArray<int> in(items);
  const DeviceArray<Found> found(std::vector<Found>(1, n));
  trying("agent::find_if, in 4 strided shares of tiles of 256, of ", n,
         " items. The only match is at ", first, ".");
  const Cost cost([&] { launch_find(4, in.data(), n, true, found.data()); });
  expect_equal<Found>("*first", first, found.to_host()[0]);
  cost.expect_at_most(Counter::load_sectors, 7 * 32,
                      "Look at *first before each tile, and let the loads coalesce.");
  cost.expect_parallel(first / 2);
  cost.expect_at_most(Counter::atomics, 4,
                      "One thread can speak for its block, and load_relaxed can look at *first.");
}
