#include "course/checks.hpp"

using namespace course;
using Word = unsigned long long;

void launch_carry(int first, int tiles, Word* words, int* ticket, const int* heads,
                  const unsigned* tails, unsigned* carries);
void launch_slow_neighbour(Word* words, bool has_head, Word* seen, unsigned* carry);

constexpr Word partial = 1ULL << 32;
constexpr Word complete = 2ULL << 32;

static void expect_word(const std::string& what, Word expected, Word actual) {
  expect_equal(text("the state of ", what, " (0 is empty, 1 partial and 2 complete)"),
               expected >> 32, actual >> 32);
  expect_equal<unsigned>(text("the value of ", what), expected, actual);
}

COURSE_CASE(carries, int tiles) {
  for (const int one_in : {1000, 3}) {
    std::vector<int> has_head(tiles);
    for (int& head : has_head) head = random_number(1, one_in) == 1 ? 1 : 0;
    const auto sums = random_numbers<unsigned>(tiles, 1, 99);
    std::vector<unsigned> expected(tiles);
    for (int i = 1; i < tiles; ++i)
      expected[i] = sums[i - 1] + (has_head[i - 1] != 0 ? 0 : expected[i - 1]);

    const DeviceArray<int> heads(has_head);
    const DeviceArray<unsigned> tails(sums);
    trying("carry_into for ", tiles, " tiles.\nhas_head: ", has_head, "\ntail: ", sums);
    under_every_schedule([&] {
      const DeviceArray<Word> words(tiles);
      const DeviceArray<int> ticket(1);
      const DeviceArray<unsigned> carries(tiles);
      run([&] {
        launch_carry(0, tiles, words.data(), ticket.data(), heads.data(), tails.data(),
                     carries.data());
      });
      expect_equal("the carries", expected, carries.to_host());
      const std::vector<Word> left = words.to_host();
      for (int i = 0; i < tiles; ++i) {
        const unsigned value = sums[i] + (has_head[i] != 0 ? 0 : expected[i]);
        expect_word(text("tile ", i, "'s word at the end"), complete | value, left[i]);
      }
    });
  }
}

// One tile, whose nearest complete word is `distance` before it.
static void try_one_tile(int distance, bool has_budget) {
  constexpr int silent = 3;
  const int tile = silent + distance;
  const auto sums = random_numbers<unsigned>(tile + 1, 1, 99);
  std::vector<Word> states(tile + 1);
  for (int i = silent; i < tile; ++i) states[i] = (i == silent ? complete : partial) | sums[i];
  const unsigned expected = std::accumulate(&sums[silent], &sums[tile], 0U);

  const DeviceArray<Word> words(states);
  const DeviceArray<int> ticket(1);
  const DeviceArray<int> heads(tile + 1);
  const DeviceArray<unsigned> tails(sums);
  const DeviceArray<unsigned> carries(tile + 1);
  trying("carry_into for tile ", tile,
         ", which has no head. Tiles 0 to 2 stay empty, tile 3 is complete, and any after it are "
         "partial.\nThe values, from tile 3 on, are ",
         std::vector(sums.begin() + silent, sums.end()), ".");
  const Cost cost([&] {
    launch_carry(tile, 1, words.data(), ticket.data(), heads.data(), tails.data(), carries.data());
  });
  if (has_budget) cost.expect_parallel(distance, Steps::requests);
  expect_equal("the carry", expected, carries.to_host()[tile]);
  expect_word("its word at the end", complete | (expected + sums[tile]), words.to_host()[tile]);
  if (has_budget)
    cost.expect_at_most(Counter::global_requests, distance / 32 + 8,
                        "Each lane can read one word of a window.");
}

COURSE_CASE(stops, int distance) { try_one_tile(distance, false); }
COURSE_CASE(cost, int distance) { try_one_tile(distance, true); }

COURSE_CASE(publishes_first, int has_head) {
  const DeviceArray<Word> words(2);
  const DeviceArray<Word> seen(1);
  const DeviceArray<unsigned> carry(1);
  trying("carry_into for tile 1, with has_head = ", has_head,
         " and tail = 5. Tile 0 is slow to publish its 7.");
  run([&] { launch_slow_neighbour(words.data(), has_head != 0, seen.data(), carry.data()); });
  expect_word("its word while it waits", (has_head != 0 ? complete : partial) | 5,
              seen.to_host()[0]);
  expect_equal("the carry", 7U, carry.to_host()[0]);
}
