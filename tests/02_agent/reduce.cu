#include <strata/agent/last_block.cuh>
#include <strata/agent/reduce.cuh>
#include <strata/agent/reduce_partials.cuh>

#include "support.cuh"

namespace agent = strata::agent;
using harness::DeviceArray;
using support::Join;
using support::Span;

namespace {

template <int threads, int items, class T, class In, class Op, class Transform>
__global__ void __launch_bounds__(threads)
    share_kernel(const In* in, agent::Tiling<unsigned> tiling, agent::Share<unsigned> share, Op op,
                 Transform transform, T* out) {
  __shared__ agent::ReduceStorage<T, threads, Op> storage;
  constexpr agent::TilePolicy policy{threads, items};
  const T total = agent::reduce<policy>(in, tiling, share, op, storage, transform);
  if (threadIdx.x == 0) *out = total;
}

template <int threads, int items, class T, class In, class Op,
          class Transform = strata::thread::Unchanged>
T reduce_share(const In* in, agent::Tiling<unsigned> tiling, agent::Share<unsigned> share, Op op,
               Transform transform = {}) {
  const DeviceArray<T> out(1);
  harness::launch(share_kernel<threads, items, T, In, Op, Transform>, 1, threads, in, tiling, share,
                  op, transform, out.data());
  return out.to_host()[0];
}

// Each byte is its index's lowest, so this checks that the two belong together.
struct SpanOfIndex {
  __device__ Span operator()(std::uint8_t item, unsigned index) const {
    return item == index % 256 ? Span{index, index + 1} : Span{-1, -1};
  }
};

template <int threads, int items>
void check_shape() {
  constexpr int tile = threads * items;
  for (const int n : support::around({1, 32, tile, 2 * tile, 5 * tile + 16}, 1, 6 * tile + 20)) {
    for (const int skip : {0, 1}) {
      INFO(threads, " threads of ", items, "; n ", n, ", skip ", skip);
      std::vector<std::uint8_t> bytes(skip + n);
      std::iota(bytes.begin() + skip, bytes.end(), 0);
      const std::vector<unsigned> words = support::random_items<unsigned>(skip + n);
      const DeviceArray<std::uint8_t> device_bytes(bytes);
      const DeviceArray<unsigned> device_words(words);

      for (const int first_tile : {tile, std::min(tile, 15)}) {
        const agent::Tiling<unsigned> tiling{static_cast<unsigned>(n), tile, first_tile};
        const agent::Share<unsigned> all{0, tiling.tiles()};
        CHECK(reduce_share<threads, items, Span>(device_bytes.data() + skip, tiling, all, Join{},
                                                 SpanOfIndex{}) == Span{0, n});
        CHECK(reduce_share<threads, items, unsigned>(device_words.data() + skip, tiling, all,
                                                     strata::Plus{}) ==
              std::accumulate(words.begin() + skip, words.end(), 0U));
      }
    }
  }
}

__global__ void partials_kernel(const Span* partials, int count, Span* out) {
  __shared__ strata::block::ReduceStorage<Span, 40> storage;
  const Span total = agent::reduce_partials(partials, count, Join{}, storage);
  if (threadIdx.x == 0) *out = total;
}

// Every thread of the last block adds up what all the blocks wrote.
__global__ void last_block_kernel(unsigned* counter, int* marks, int* seen) {
  if (threadIdx.x == 0) marks[blockIdx.x] = 1;
  if (!agent::is_last_block(counter)) return;
  for (unsigned block = 0; block < gridDim.x; ++block) atomicAdd(seen, marks[block]);
}

}  // namespace

TEST_CASE("the agent reduces any count, in order or not, under any shape of tile") {
  check_shape<1, 1>();
  check_shape<3, 5>();
  check_shape<32, 4>();
  check_shape<50, 24>();
  check_shape<128, 64>();
}

TEST_CASE("the agent takes its share and no other tile") {
  const DeviceArray<Span> spans(support::unit_spans(1000));
  const agent::Tiling<unsigned> tiling{1000, 64};
  CHECK(reduce_share<32, 2, Span>(spans.data(), tiling, {3, 4}, Join{}) == Span{192, 448});
  CHECK(reduce_share<32, 2, Span>(spans.data(), tiling, {14, 2}, Join{}) == Span{896, 1000});

  const std::vector<unsigned> words = support::random_items<unsigned>(1000);
  unsigned expected = 0;
  for (size_t i = 0; i < words.size(); ++i) expected += i / 64 % 4 == 3 ? words[i] : 0;
  const DeviceArray<unsigned> in(words);
  CHECK(reduce_share<32, 2, unsigned>(in.data(), tiling, {3, 4, 4}, strata::Plus{}) == expected);
}

TEST_CASE("only numbers and promises commute") {
  CHECK(strata::commutes<strata::Plus, float>);
  CHECK(strata::commutes<strata::Maximum, char>);
  CHECK(strata::commutes<strata::Plus, __uint128_t>);
  CHECK(strata::commutes<strata::Commutative<Join>, Span>);
  CHECK_FALSE(strata::commutes<strata::Plus, Span>);
  CHECK_FALSE(strata::commutes<Join, Span>);
}

TEST_CASE("reduce_partials keeps the order of any number of partials") {
  const DeviceArray<Span> spans(support::unit_spans(170));
  const DeviceArray<Span> out(1);
  for (int count = 1; count <= 170; ++count) {
    harness::launch(partials_kernel, 1, 40, spans.data(), count, out.data());
    CHECK(out.to_host()[0] == Span{0, count});
  }
}

TEST_CASE("one block is last, it sees every block's write, and the counter ends at zero") {
  const DeviceArray<unsigned> counter(1);
  support::under_every_schedule([&] {
    for (const int blocks : {1, 2, 300}) {
      const DeviceArray<int> marks(blocks);
      const DeviceArray<int> seen(1);
      harness::launch(last_block_kernel, blocks, 33, counter.data(), marks.data(), seen.data());
      CHECK(seen.to_host()[0] == 33 * blocks);
      CHECK(counter.to_host()[0] == 0);
    }
  });
}
