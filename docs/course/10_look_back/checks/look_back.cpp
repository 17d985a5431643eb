// The size of each case is a number of tiles.
#include <strata/agent/turnstile.cuh>

#include "course/checks.hpp"

using namespace course;
using strata::agent::TaggedWord;
using strata::agent::Turnstile;

template <class T>
using Launch = void(int tiles, Turnstile* turnstile, TaggedWord* words, const T* totals, T* out);
Launch<Span> launch_join;
Launch<int> launch_fingerprint;
Launch<int> launch_deeper;
void launch_notes(int tiles, Turnstile* turnstile, TaggedWord* words, int* notes, int* sums);
void launch_slow_slot(TaggedWord* words, int tile, int tiles, int slow, int slow_tiles,
                      TaggedWord* seen);

// The memory of one launch.
template <class T>
struct Grid {
  explicit Grid(const std::vector<T>& host)
      : tiles(static_cast<int>(host.size())),
        words(strata::agent::look_back_slots(tiles) * strata::agent::tagged_words(sizeof(T))),
        totals(host),
        out(tiles) {}
  void launch(Launch<T>* how) const {
    how(tiles, turnstile.data(), words.data(), totals.data(), out.data());
  }

  int tiles;
  DeviceArray<Turnstile> turnstile{1};
  DeviceArray<TaggedWord> words;
  DeviceArray<T> totals;
  DeviceArray<T> out;
};

static void expect_in_order(int tiles) {
  std::vector<Span> expected(tiles, no_item);
  for (int tile = 1; tile < tiles; ++tile) expected[tile] = {0, tile};
  const Grid<Span> grid(unit_spans(tiles));
  run([&] { grid.launch(launch_join); });
  expect_equal("what comes before each tile", expected, grid.out.to_host());
}

COURSE_CASE(in_order, int tiles) {
  trying("look_back over ", tiles, " tiles. The total of tile i is item i.");
  if (tiles > 1000) return with_few_waits([&] { expect_in_order(tiles); });
  under_every_schedule([&] { expect_in_order(tiles); });
}

COURSE_CASE(orders_memory, int tiles) {
  const Grid<int> grid{std::vector<int>(tiles)};
  std::vector<int> expected(tiles);
  std::iota(expected.begin(), expected.end(), 0);
  trying("look_back over ", tiles,
         " tiles, with `orders_memory`. Lane 0 then reads what each earlier tile's lane 0 wrote "
         "before its call. It must have what the other lanes acquired, and a shuffle passes none "
         "of that on.");
  check_strictly();
  run([&] {
    launch_notes(tiles, grid.turnstile.data(), grid.words.data(), grid.totals.data(),
                 grid.out.data());
  });
  expect_equal("how many earlier tiles each has heard from", expected, grid.out.to_host());
}

COURSE_CASE(same_bits, int tiles) {
  trying("look_back over ", tiles, " tiles. The total of tile i is item i.");
  expect_in_order(tiles);

  const std::vector<int> totals = random_numbers(tiles, 1, 99);
  std::vector<int> first;
  trying("look_back over ", tiles, " tiles, with an operator that rounds, as a float sum does.");
  under_every_schedule([&] {
    const Grid<int> grid(totals);
    run([&] { grid.launch(launch_fingerprint); });
    if (first.empty()) first = grid.out.to_host();
    expect_equal("the results, beside those under the first schedule", first, grid.out.to_host());
  });
}

// A chain of waits need not be one of calls of `op`. So hold back the first tile or group, and see
// whether the second is published meanwhile.
static void expect_no_wait_to_publish(bool of_group) {
  constexpr int tiles = 100;
  const int tile = of_group ? 63 : 1;
  const int slow = of_group ? tiles : 0;
  const char* const member = of_group ? "group" : "tile";
  const DeviceArray<TaggedWord> words(strata::agent::look_back_slots(tiles));
  const DeviceArray<TaggedWord> seen(1);
  trying("look_back for tile ", tile, " of ", tiles, ". The total of ", member, " 0, in slot ",
         slow, ", is slow to come.");
  run([&] { launch_slow_slot(words.data(), tile, tiles, slow, of_group ? 32 : 1, seen.data()); });
  expect(seen.to_host()[0] != 0, "Meanwhile slot ", slow + 1, ", for ", member,
         " 1, stays empty. So each ", member,
         " waits for the one before.\nPublish a total as soon as it is known.");
}

COURSE_CASE(cost, int tiles) {
  const Grid<int> grid{std::vector<int>(tiles)};
  trying("look_back over ", tiles, " tiles. The total of tile i is item i.");
  const Cost cost([&] { grid.launch(launch_deeper); });
  cost.expect_parallel(20 * tiles, Steps::requests);
  expect_in_order(tiles);

  const int depth = grid.out.to_host().back();
  expect(depth <= 13, "The last tile's result comes through ", depth,
         " calls of `op`, one after another, and the budget is 13.\nPublish a total as soon as it "
         "is known, and combine in trees.");
  cost.expect_at_most(Counter::global_requests, 6 * tiles,
                      "On each level, a warp can read all that it needs at once.");
  expect_no_wait_to_publish(false);
  expect_no_wait_to_publish(true);
}
