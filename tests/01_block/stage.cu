#include <strata/block/run.cuh>
#include <strata/block/stage.cuh>
#include <strata/block/votes.cuh>

#include "support.cuh"

namespace block = strata::block;
namespace thread = strata::thread;
using harness::DeviceArray;
using support::Bytes;

namespace {

// Through the stage and out again. If `shifts`, the items move to where they can leave as vectors.
template <class T, int threads, int capacity>
__global__ void copy_kernel(const T* in, int count, T* out, bool shifts) {
  __shared__ block::Stage<T, capacity> first;
  __shared__ block::Stage<T, capacity + 16> second;
  block::stage_in<threads>(in, count, first);
  block::wait_for_stage();
  T* const leaving = shifts ? block::place_for(second.data(), out) : second.data();
  for (int i = threads - 1 - static_cast<int>(threadIdx.x); i < count; i += threads) {
    leaving[i] = first.items[i];
  }
  block::close_stage();
  block::stage_out<threads>(leaving, count, out);
}

// Each thread doubles its run, takes it, and counts the items that were odd.
__global__ void run_kernel(const std::uint8_t* in, int count, int* out, int* odd) {
  constexpr int threads = 5;
  constexpr int n = 36;
  __shared__ block::Stage<int, threads * n> stage;
  block::stage_in<threads>(in, count, stage);
  block::wait_for_stage();

  const thread::Run run(count, n);
  thread::walk<4>(stage.data() + run.first, run.count, [](int& item) { item *= 2; });
  strata::Array<int, n> items;
  thread::take<4>(stage.data() + run.first, run.count, items);
  thread::Votes<n> votes;
  thread::for_first<n>(run.count, n, [&](int i) {
    if (items[i] % 4 != 0) votes.set(i);
  });
  atomicAdd(odd, votes.count());

  block::close_stage();
  block::stage_out<threads>(stage.data(), count, out);
}

template <class T, int threads>
void check_copies() {
  constexpr int capacity = 300;
  constexpr int margin = 20;
  const std::vector<T> items = support::random_items<T>(capacity + margin);
  const std::vector<T> background = support::random_items<T>(capacity + margin, 2);
  const DeviceArray<T> in(items);
  for (const int count : {0, 1, 2, 15, 16, 17, 129, capacity}) {
    for (const auto& [from, to] : {std::pair{0, 0}, {0, 1}, {3, 0}, {1, 7}, {16, 15}}) {
      for (const bool shifts : {false, true}) {
        INFO(threads, " threads, count ", count, " from ", from, " to ", to, ", shifts ", shifts);
        const DeviceArray<T> out(background);
        harness::launch(copy_kernel<T, threads, capacity>, 1, threads, in.data() + from, count,
                        out.data() + to, shifts);
        std::vector<T> expected = background;
        std::copy_n(items.begin() + from, count, expected.begin() + to);
        CHECK(support::first_difference(out.to_host(), expected) == -1);
      }
    }
  }
}

}  // namespace

TEST_CASE_TEMPLATE("a tile crosses the stage whole at any alignment, and nothing else is written",
                   T, std::uint8_t, Bytes<3>, int, Bytes<12, 4>, Bytes<32, 32>) {
  check_copies<T, 1>();
  check_copies<T, 70>();
}

TEST_CASE("runs cover a tile of converted items exactly once") {
  for (const int count : support::around({1, 4, 36, 100, 180}, 1, 180)) {
    INFO("count ", count);
    const std::vector<std::uint8_t> items = support::random_items<std::uint8_t>(count);
    const DeviceArray<int> out(count);
    const DeviceArray<int> odd(1);
    harness::launch(run_kernel, 1, 5, DeviceArray<std::uint8_t>(items).data(), count, out.data(),
                    odd.data());

    std::vector<int> doubled(count);
    std::transform(items.begin(), items.end(), doubled.begin(), [](int item) { return 2 * item; });
    CHECK(out.to_host() == doubled);
    CHECK(odd.to_host()[0] ==
          std::count_if(items.begin(), items.end(), [](int item) { return item % 2; }));
  }
}

TEST_CASE("a row-aligned stage starts on a row of the banks, and keeps a stricter alignment") {
  CHECK(alignof(block::RowAligned<block::Stage<char, 3>>) == 128);
  CHECK(alignof(block::RowAligned<block::Stage<support::Bytes<256, 256>, 3>>) == 256);
}
