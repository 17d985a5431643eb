// A sort is right with passes to spare, so only these tests show that it leaves them out.
#include <bit>
#include <set>

#include <strata/agent/digit_counts.cuh>

#include "sorting.cuh"

namespace agent = strata::agent;
using harness::DeviceArray;
using Wide = unsigned long long;

namespace {

constexpr int threads = 64;

template <class Key>
__global__ void count_kernel(const Key* keys, unsigned n, agent::DigitCounts<sizeof(Key)>* totals) {
  __shared__ agent::DigitCountStorage<sizeof(Key)> storage;
  constexpr agent::TilePolicy policy{threads, sizeof(Key) < 4 ? 16 : 4};
  agent::count_digits<policy, Key>(keys, n, strata::RadixOrder<Key>(), true, totals, storage);
}

template <class Key>
agent::DigitCounts<sizeof(Key)> totals_of(const std::vector<Key>& keys, int blocks) {
  const DeviceArray<Key> in(keys);
  const DeviceArray<agent::DigitCounts<sizeof(Key)>> totals(1);
  harness::launch(count_kernel<Key>, blocks, threads, in.data(), static_cast<unsigned>(keys.size()),
                  totals.data());
  return totals.to_host()[0];
}

template <class Key>
Wide bits_to_sort_by(const std::vector<Key>& keys, int blocks) {
  return totals_of(keys, blocks).differing;
}

}  // namespace

TEST_CASE_TEMPLATE("few values are sorted by the bits that part neighbours", Key, unsigned, Wide) {
  std::mt19937 random(3);
  for (const int count : {1, 2, 3, 16, 100}) {
    INFO(count, " values");
    const std::vector<Key> values = support::random_items<Key>(count, count);
    std::vector<Key> keys(1500 + count);
    for (Key& key : keys) key = values[random() % std::max(count - 1, 1)];
    keys.back() = values.back();  // One occurs only once, in a short tile.

    const std::set<Key> sorted(keys.begin(), keys.end());
    Wide expected = 0;
    for (auto next = sorted.begin(), last = next++; next != sorted.end(); last = next++)
      expected |= std::bit_floor(*last ^ *next);
    CHECK(bits_to_sort_by(keys, 1) == expected);
    CHECK(bits_to_sort_by(keys, 3) == expected);
  }
}

TEST_CASE_TEMPLATE("every digit of every key is counted once", Key, unsigned char, unsigned short,
                   unsigned, Wide) {
  const std::vector<Key> keys = support::random_items<Key>(5003);
  const auto totals = totals_of(keys, 3);
  for (unsigned digit = 0; digit < sizeof(Key); ++digit) {
    std::vector<Wide> expected(strata::digit_values);
    for (const Key key : keys) ++expected[key >> 8 * digit & 255];
    CHECK(std::ranges::equal(totals.counts[digit], expected));
  }
}

TEST_CASE("many values are sorted by all the bits that differ") {
  // The lowest bit decides nothing, but that goes unnoticed.
  std::vector<unsigned> keys = support::random_items<unsigned>(12 * 256);
  for (unsigned& key : keys) key = (key & ~1U) | key >> 31;

  SUBCASE("in every block") { CHECK(bits_to_sort_by(keys, 3) == ~0U); }
  SUBCASE("in one block") {
    for (size_t i = 0; i < keys.size(); ++i) keys[i] = i / 256 % 3 == 1 ? keys[i] : keys[i % 2];
    CHECK(bits_to_sort_by(keys, 3) == ~0U);
  }
  SUBCASE("only in all blocks together") {
    for (size_t i = 0; i < keys.size(); ++i) keys[i] = keys[i / 256 * 256 + i % 64];
    CHECK(bits_to_sort_by(keys, 12) == ~0U);
  }
}
