#include "course/checks.hpp"

using namespace course;
using Wide = std::uint64_t;

void call_plan(Wide n, Wide step, int tile_picks, Wide& picks, Wide& tiles, int& offset_bits);
void launch_nth(int bits, Wide n, Wide picks, Wide step, Wide tile, Wide* sum);
void launch_nth(const unsigned* in, unsigned n, Wide* sum);

constexpr int tile_picks = 192;

static Wide parts_of(Wide whole, Wide part) { return whole / part + (whole % part != 0 ? 1 : 0); }

static int bits_for(Wide n, Wide step) {
  const Wide picks = parts_of(n, step);
  return (step | picks | (n == 0 ? 0 : n - 1 - (n - 1) % step)) >> 32 == 0 ? 32 : 64;
}

COURSE_CASE(plan, std::int64_t size) {
  const Wide half = size;
  for (const Wide n : {half, half > UINT32_MAX ? 2 * half + 1 : half}) {
    for (const Wide step : {1UL, 2UL, 7UL, 0xffffffffUL, 1UL << 32, ~0UL}) {
      Wide picks = 0;
      Wide tiles = 0;
      int bits = 0;
      trying("plan_every_nth(", n, ", ", step, ", ", tile_picks, ").");
      call_plan(n, step, tile_picks, picks, tiles, bits);
      expect_equal("picks", parts_of(n, step), picks);
      expect_equal("tiles", parts_of(picks, tile_picks), tiles);
      expect_equal("offset_bits", bits_for(n, step), bits);
    }
  }
}

static void try_tile(Wide n, Wide step, Wide tile) {
  const Wide picks = parts_of(n, step);
  Wide expected = 0;
  for (Wide i = tile * tile_picks; i < picks && i < (tile + 1) * tile_picks; ++i)
    expected += i * step + 1;
  const DeviceArray<Wide> sum(1);
  trying("sum_every_nth, with 64 threads of 3 picks and ", bits_for(n, step),
         "-bit offsets: picks = ", picks, ", step = ", step, " and tile = ", tile,
         ". Item i is i + 1.");
  run([&] { launch_nth(bits_for(n, step), n, picks, step, tile, sum.data()); });
  expect_equal("the sum", expected, sum.to_host()[0]);
}

COURSE_CASE(small_sums, int n) {
  for (const Wide step : {1, 3}) {
    for (Wide tile = 0; tile * tile_picks < parts_of(n, step); ++tile) try_tile(n, step, tile);
  }
}

COURSE_CASE(far_sums, std::int64_t n) {
  for (const Wide step : {1, 3, 100'000'007}) {
    const Wide last = (parts_of(n, step) - 1) / tile_picks;
    for (const Wide tile : {last, last / 2, Wide{0}}) try_tile(n, step, tile);
  }
}

COURSE_CASE(cost, int n) {
  const auto numbers = random_numbers<unsigned>(n, 1, 99);
  const DeviceArray<unsigned> in(numbers);
  const DeviceArray<Wide> sum(1);
  trying("sum_every_nth, with a step of 1, of ", numbers, ".");
  const Cost cost([&] { launch_nth(in.data(), n, sum.data()); });
  cost.expect_parallel(n / 2);
  expect_equal<Wide>("the sum", sum_of(numbers), sum.to_host()[0]);
  cost.expect_at_most(Counter::load_sectors, n / 8,
                      "Give neighbouring picks to neighbouring threads.");
}
