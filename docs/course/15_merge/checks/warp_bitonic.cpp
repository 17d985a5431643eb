#include <algorithm>

#include "by_key.cuh"
#include "course/checks.hpp"

using namespace course;

void launch_sort_bitonic(int warps, const int* items, int* out);
void launch_bitonic_sort(int warps, const int* items, int* out);
void launch_least_of_two(int warps, const int* items, int* out);

namespace {

using Row = std::vector<int>;

struct Function {
  std::string name;
  void (*launch)(int warps, const int* items, int* out);
  int shuffles;
};

const Function sort_bitonic{"sort_bitonic", launch_sort_bitonic, 5};
const Function bitonic_sort{"bitonic_sort", launch_bitonic_sort, 15};
const Function least_of_two{"least_of_two", launch_least_of_two, 6};

void shuffle(Row& row) {
  for (int i = static_cast<int>(row.size()) - 1; i > 0; --i)
    std::swap(row[i], row[random_number(0, i)]);
}

// `count` items in any order, which share `keys` keys evenly.
Row any_row(int keys = 32, int count = 32) {
  Row row(count);
  for (int i = 0; i < count; ++i) row[i] = (1 + i % keys) * tags;
  shuffle(row);
  for (int i = 0; i < count; ++i) row[i] += i;
  return row;
}

// It rises for so many items and then falls, and is rotated by `turn`.
Row bitonic_row(int rising, int turn, int keys = 32) {
  Row row = any_row(keys);
  std::sort(row.begin(), row.begin() + rising);
  std::sort(row.rbegin(), row.rend() - rising);
  std::ranges::rotate(row, row.begin() + turn);
  return row;
}

// Two sorted rows, of which the first has so many of the least 32 items.
Row two_rows(int from_first, int keys = 64) {
  Row rows = any_row(keys, 64);
  std::ranges::nth_element(rows, rows.begin() + 32);
  Row lesser(rows.begin(), rows.begin() + 32);
  Row greater(rows.begin() + 32, rows.end());
  for (Row* half : {&lesser, &greater}) {
    std::ranges::sort(*half);
    shuffle(*half);
  }
  std::swap_ranges(lesser.begin() + from_first, lesser.end(), greater.begin());
  std::ranges::sort(lesser);
  std::ranges::sort(greater);
  lesser.insert(lesser.end(), greater.begin(), greater.end());
  return lesser;
}

Row keys_of(Row row) {
  for (int& item : row) item /= tags;
  return row;
}

void describe(const Function& function, const Row& input, int warp) {
  std::string all;
  for (size_t i = 0; i < input.size(); ++i) all += text(i == 32 ? ", and " : " ", input[i]);
  trying(function.name, " in warp ", warp, ", of", all, ".");
}

// Equal items may be in any order, so this compares keys, and then looks for each item.
void judge(const Function& function, Row input, const Row& output) {
  std::ranges::sort(input);
  expect_equal(text("the keys from ", function.name), keys_of({input.begin(), input.begin() + 32}),
               keys_of(output));
  for (const int item : output) {
    expect(std::ranges::binary_search(input, item), "The item ", item, " is not in the input.");
    expect(std::ranges::count(output, item) == 1, "The item ", item,
           " came out more than once, in place of an equal one.");
  }
}

// Gives each warp of one block one of the `inputs`.
void test(const Function& function, const std::vector<Row>& inputs) {
  const int warps = static_cast<int>(inputs.size());
  Row all;
  for (const Row& input : inputs) all.insert(all.end(), input.begin(), input.end());
  const DeviceArray<int> items(all);
  const DeviceArray<int> out(32 * warps);
  describe(function, inputs[0], 0);
  run([&] { function.launch(warps, items.data(), out.data()); });
  const Row output = out.to_host();
  for (int warp = 0; warp < warps; ++warp) {
    describe(function, inputs[warp], warp);
    judge(function, inputs[warp], {output.begin() + 32 * warp, output.begin() + 32 * (warp + 1)});
  }
}

void test_cost(const Function& function, const Row& input) {
  const DeviceArray<int> items(input);
  const DeviceArray<int> out(32);
  describe(function, input, 0);
  const Cost cost([&] { function.launch(1, items.data(), out.data()); });
  const auto driver_requests = input.size() / 32 + 1;  // A load for each row, and a store.
  cost.expect_parallel(driver_requests + 31);
  judge(function, input, out.to_host());
  cost.expect_at_most(Counter::shared_requests, 0, "Pass the items by shuffles.");
  cost.expect_at_most(Counter::shuffles, function.shuffles,
                      "One shuffle serves both lanes of every pair, and no step is needed twice.");
}

}  // namespace

COURSE_CASE(bitonic_rows, int rising) {
  test(sort_bitonic, {bitonic_row(rising, 0), bitonic_row(rising, random_number(1, 31))});
}

COURSE_CASE(any_rows, int warps) {
  std::vector<Row> rows(warps);
  for (Row& row : rows) row = any_row();
  test(bitonic_sort, rows);
}

COURSE_CASE(least, int from_first) {
  test(least_of_two, {two_rows(from_first), two_rows(from_first)});
}

COURSE_CASE(ties, int keys) {
  test(sort_bitonic, {bitonic_row(16, random_number(0, 31), keys)});
  test(bitonic_sort, {any_row(keys)});
  test(least_of_two, {two_rows(random_number(0, 32), keys)});
}

COURSE_CASE(cost, int /*size*/) {
  test_cost(sort_bitonic, bitonic_row(16, 5));
  test_cost(bitonic_sort, any_row());
  test_cost(least_of_two, two_rows(16));
}
