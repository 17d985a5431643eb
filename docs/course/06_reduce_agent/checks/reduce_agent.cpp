#include <strata/agent/even_share.cuh>

#include "course/checks.hpp"

using namespace course;
using Share = strata::agent::Share<unsigned>;

void launch_agent(const Span* in, unsigned n, int first_tile_items, Share share, bool by_index,
                  Span* out);
void launch_agent(const int* in, unsigned n, Share share, int* out);

static void try_in_order(int n, int first_tile_items, bool by_index) {
  const strata::agent::Tiling<unsigned> tiling{static_cast<unsigned>(n), 1024, first_tile_items};
  const unsigned tiles = tiling.tiles();
  const DeviceArray<Span> in(unit_spans(n));
  for (unsigned first = 0; first < tiles && first < 2; ++first) {
    const DeviceArray<Span> out(1);
    trying(
        "agent::reduce, with 64 threads of 16 items, joins ", n,
        " items. The first tile has up to ", first_tile_items, ". Its share is the tiles from ",
        first, " on.",
        by_index ? "\nThe transform makes each span from the index that `consume` gives it." : "");
    run([&] {
      launch_agent(in.data(), n, first_tile_items, {first, tiles - first}, by_index, out.data());
    });
    expect_equal("thread 0's result", Span{first == 0 ? 0 : first_tile_items, n}, out.to_host()[0]);
  }
}

COURSE_CASE(in_order, int n) {
  try_in_order(n, 1024, false);
  try_in_order(n, 6, false);
  try_in_order(n, 1024, true);
}

COURSE_CASE(strided, int n) {
  constexpr int tile_items = 256;
  const unsigned tiles = (n + tile_items - 1) / tile_items;
  for (const int skipped : {0, 1}) {
    const std::vector<int> numbers = random_numbers(skipped + n, 1, 99);
    int expected = 0;
    for (int i = 0; i < n; ++i) expected += i / tile_items % 3 == 0 ? numbers[skipped + i] : 0;
    const DeviceArray<int> in(numbers);
    const DeviceArray<int> out(1);
    trying("agent::reduce, with 64 threads of 4 items, sums every third tile of ", n,
           " ints that start ", 4 * skipped, " bytes into an array.");
    run([&] { launch_agent(in.data() + skipped, n, {0, (tiles + 2) / 3, 3}, out.data()); });
    expect_equal("thread 0's result", expected, out.to_host()[0]);
  }
}

COURSE_CASE(cost, int n) {
  const std::vector<int> numbers = random_numbers(n, 1, 99);
  const DeviceArray<int> in(numbers);
  const DeviceArray<int> out(1);
  trying("agent::reduce, with 64 threads of 4 items, sums ", n, " aligned ints.");
  const Cost cost([&] { launch_agent(in.data(), n, {0, n / 256U}, out.data()); });
  cost.expect_parallel(n / 2);
  expect_equal("thread 0's result", sum_of(numbers), out.to_host()[0]);
  cost.expect_at_most(Counter::global_requests, n / 128 + 1,
                      "A regular tile can be loaded in vectors.");
  cost.expect_at_most(Counter::barriers, 2, "For a sum, the threads need to meet only at the end.");
}
