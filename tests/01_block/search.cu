#include <strata/block/search_tree.cuh>
#include <strata/block/thread_search.cuh>

#include "support.cuh"

using harness::DeviceArray;

namespace {

constexpr int most = 70;

// Thread `t` looks for `t` and for `most - t` in the keys 0 to `count - 1`, in each of three ways.
__global__ void thread_search_kernel(const int* keys, int count, int* out) {
  __shared__ int nodes[128];
  const int needles[] = {static_cast<int>(threadIdx.x), most - static_cast<int>(threadIdx.x)};
  strata::Array<int, 2> in_tree;
  strata::block::SearchTree<int>(keys, count, nodes).find(in_tree, [&](int i, int key) {
    return key < needles[i];
  });
  strata::Array<int, 2> in_step{};
  strata::thread::partition_points(in_step, count,
                                   [&](int i, int index) { return keys[index] < needles[i]; });

  for (int i = 0; i < 2; ++i) {
    int* const own = out + 6 * threadIdx.x + 3 * i;
    own[0] = in_tree[i];
    own[1] = in_step[i];
    own[2] = strata::thread::partition_point(0, count,
                                             [&](int index) { return keys[index] < needles[i]; });
  }
}

}  // namespace

TEST_CASE("a thread finds every place among any number of keys: alone, in step, and in a tree") {
  for (int count = 0; count < most; ++count) {
    INFO(count, " keys");
    std::vector<int> keys(count);
    std::iota(keys.begin(), keys.end(), 0);
    std::vector<int> expected;
    for (int thread = 0; thread <= most; ++thread) {
      for (const int needle : {thread, most - thread})
        expected.insert(expected.end(), 3, std::min(needle, count));
    }
    const DeviceArray<int> out(expected.size());
    harness::launch(thread_search_kernel, 1, most + 1, DeviceArray<int>(keys).data(), count,
                    out.data());
    CHECK(support::first_difference(out.to_host(), expected) == -1);
  }
}
