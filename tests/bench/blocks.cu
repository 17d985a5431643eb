// The block primitives beside CUB's, in blocks of 256 threads that fill the GPU.
#include <cub/block/block_merge_sort.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>

#include <strata/block/merge_sort.cuh>
#include <strata/block/radix_sort.cuh>
#include <strata/block/reduce.cuh>
#include <strata/block/scan.cuh>
#include <strata/block/sum.cuh>

#include "cases.cuh"

namespace bench {
namespace {

namespace block = strata::block;
constexpr int threads = 256;

// A reduce or a scan is made this often on one value a thread, or memory would be the limit.
constexpr unsigned rounds = 32;

// A Primitive has `n` items a thread, does its job on them by `ours` and `theirs`, and says whether
// the result at `i` of a tile `is_right`.
template <class Op>
struct TileReduce {
  static constexpr int n = 1;

  __device__ static void repeat(unsigned& item, auto reduce) {
    unsigned all = 0;
    for (unsigned round = 0; round < rounds; ++round) {
      all += reduce(item ^ round);
      __syncthreads();
    }
    item = all;
  }
  __device__ static void ours(strata::Array<unsigned, n>& items) {
    __shared__ block::ReduceStorage<unsigned, threads> storage;
    repeat(items[0], [&](unsigned value) {
      if constexpr (std::is_same_v<Op, strata::Plus>) {
        return block::sum(value, storage);
      } else {
        return block::reduce(value, Op{}, storage);
      }
    });
  }
  __device__ static void theirs(unsigned (&items)[n]) {
    using Cub = cub::BlockReduce<unsigned, threads>;
    __shared__ typename Cub::TempStorage storage;
    repeat(items[0], [&](unsigned value) {
      if constexpr (std::is_same_v<Op, strata::Plus>) {
        return Cub(storage).Sum(value);
      } else {
        return Cub(storage).Reduce(value, Op{});
      }
    });
  }
  __device__ static unsigned up_to(const unsigned* in, int last) {
    unsigned all = 0;
    for (unsigned round = 0; round < rounds; ++round) {
      unsigned total = in[0] ^ round;
      for (int i = 1; i <= last; ++i) total = Op{}(total, in[i] ^ round);
      all += total;
    }
    return all;
  }
  __device__ static bool is_right(const unsigned* in, const unsigned* out, int i) {
    return i > 0 || out[0] == up_to(in, threads - 1);
  }
};

// Exclusive. A sum takes each library's special form.
template <class Op>
struct TileScan : TileReduce<Op> {
  using TileReduce<Op>::n, TileReduce<Op>::repeat;

  __device__ static void ours(strata::Array<unsigned, n>& items) {
    __shared__ block::ScanStorage<unsigned, threads> storage;
    repeat(items[0], [&](unsigned value) {
      if constexpr (std::is_same_v<Op, strata::Plus>) {
        return block::sum_before(value, storage);
      } else {
        strata::Partial<unsigned> zero{0, true};
        return block::scan(value, Op{}, storage, zero).exclusive.value;
      }
    });
  }
  __device__ static void theirs(unsigned (&items)[n]) {
    using Cub = cub::BlockScan<unsigned, threads, cub::BLOCK_SCAN_WARP_SCANS>;
    __shared__ Cub::TempStorage storage;
    repeat(items[0], [&](unsigned value) {
      if constexpr (std::is_same_v<Op, strata::Plus>) {
        Cub(storage).ExclusiveSum(value, value);
      } else {
        Cub(storage).ExclusiveScan(value, value, 0U, Op{});
      }
      return value;
    });
  }
  __device__ static bool is_right(const unsigned* in, const unsigned* out, int i) {
    return out[i] == (i > 0 ? TileReduce<Op>::up_to(in, i - 1) : 0);
  }
};

struct Below {
  __device__ bool operator()(unsigned a, unsigned b) const { return a < b; }
};

struct Higher {
  __device__ unsigned operator()(unsigned a, unsigned b) const { return a < b ? b : a; }
};

struct TileMergeSort {
  static constexpr int n = 11;
  using OurLayout = block::Blocked<threads, n>;

  __device__ static void ours(strata::Array<unsigned, n>& items) {
    __shared__ block::MergeSortStorage<unsigned, threads, n> storage;
    block::merge_sort(items, Below{}, storage);
  }
  __device__ static void theirs(unsigned (&items)[n]) {
    using Cub = cub::BlockMergeSort<unsigned, threads, n>;
    __shared__ Cub::TempStorage storage;
    Cub(storage).StableSort(items, Below{});
  }
  __device__ static bool is_right(const unsigned* in, const unsigned* out, int i) {
    int below = 0;
    int not_above = 0;
    for (int j = 0; j < threads * n; ++j) {
      below += in[j] < out[i];
      not_above += in[j] <= out[i];
    }
    return below <= i && i < not_above;
  }
};

struct TileRadixSort : TileMergeSort {
  using OurLayout = block::WarpStriped<threads, n>;

  __device__ static void ours(strata::Array<unsigned, n>& items) {
    __shared__ block::RadixSortStorage<unsigned, threads, n> storage;
    block::radix_sort(items, strata::RadixOrder<unsigned>(), storage);
  }
  __device__ static void theirs(unsigned (&items)[n]) {
    using Cub = cub::BlockRadixSort<unsigned, threads, n, cub::NullType, 6>;
    __shared__ Cub::TempStorage storage;
    Cub(storage).Sort(items);
  }
};

template <class Primitive, bool is_ours>
__global__ void __launch_bounds__(threads) tile_kernel(const unsigned* in, unsigned* out) {
  constexpr int n = Primitive::n;
  const size_t begin = size_t{blockIdx.x} * threads * n;
  std::conditional_t<is_ours, strata::Array<unsigned, n>, unsigned[n]> items;
#pragma unroll
  for (int i = 0; i < n; ++i) items[i] = in[begin + block::Striped<threads, n>::index(i)];
  if constexpr (is_ours) {
    Primitive::ours(items);
  } else {
    Primitive::theirs(items);
  }
#pragma unroll
  for (int i = 0; i < n; ++i) {
    int place = block::Blocked<threads, n>::index(i);
    if constexpr (is_ours && n > 1) place = Primitive::OurLayout::index(i);
    out[begin + place] = items[i];
  }
}

template <class Primitive>
struct InTiles {
  static constexpr int tile_items = threads * Primitive::n;

  explicit InTiles(int count)
      : tiles(count / tile_items), items(random_items<unsigned>(count)), results(count) {}

  void strata(strata::Context& context) {
    tile_kernel<Primitive, true><<<tiles, threads, 0, context.stream()>>>(in, results.data());
  }

  cudaError_t cub(void* scratch, size_t& bytes, cudaStream_t stream) {
    bytes = 1;
    if (scratch != nullptr)
      tile_kernel<Primitive, false><<<tiles, threads, 0, stream>>>(in, results.data());
    return cudaGetLastError();
  }

  bool take_verdict() {
    const bool right =
        for_all(tiles * tile_items, [in = in, out = results.data()] __device__(size_t i) {
          const size_t begin = i / tile_items * tile_items;
          return Primitive::is_right(in + begin, out + begin, static_cast<int>(i - begin));
        });
    spoil(results);
    return right;
  }

  int tiles;
  strata::Buffer<unsigned> items;
  strata::Buffer<unsigned> results;
  const unsigned* in = items.data();
};

}  // namespace

std::vector<Workload> block_workloads() {
  std::vector<Workload> workloads{
      case_workload<InTiles<TileReduce<strata::Plus>>>("block sum u32, 32 times", {24}, 24),
      case_workload<InTiles<TileReduce<Higher>>>("block reduce u32 by an operator, 32 times", {24},
                                                 24),
      case_workload<InTiles<TileScan<strata::Plus>>>("block scan u32, 32 times", {24}, 24),
      case_workload<InTiles<TileScan<Higher>>>("block scan u32 by an operator, 32 times", {24}, 24),
      case_workload<InTiles<TileRadixSort>>("block radix sort u32", {24}, 24),
      case_workload<InTiles<TileMergeSort>>("block merge sort u32", {24}, 24)};
  for (Workload& workload : workloads) workload.is_swept = false;
  return workloads;
}

}  // namespace bench
