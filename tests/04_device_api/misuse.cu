// Each call under "Refused" must give one error, which says that. A compiler reports an
// instantiation once, so no two calls make the same mistake with the same types. With no case, the
// file must compile.
#include <string>

#ifdef CASE_both_offsets
#define STRATA_FORCE_32_BIT_OFFSET
#define STRATA_FORCE_64_BIT_OFFSET
#endif

#ifdef CASE_no_half_conversions
#define __CUDA_NO_HALF_CONVERSIONS__
#include <cuda_fp16.h>
#endif

#include <strata/strata.cuh>

struct Pair {
  int a, b;
};
struct Huge {
  char bytes[1025];
};
struct Handle {
  int kind, number;
  int* operator&() { return &number; }
};
struct NarrowAdd {
  __device__ int operator()(int a, int b) const { return a + b; }
};
struct Unary {
  __device__ int operator()(int a) const { return a; }
};

static_assert(!strata::Iterator<volatile int*>);

template <class T>
T* some = nullptr;

#ifdef CASE_calls
__global__ void least_kernel(std::int64_t* value) {
  // Refused: least takes an unsigned integer
  *value = strata::warp::least(*value);
}

__global__ void short_warp_kernel(strata::Extent<int>* range) {
  __shared__ strata::block::ExtentStorage<int, 48> storage;
  // Refused: an extent takes whole warps
  *range = strata::block::extent(*range, storage);
}
#endif

void misuse(strata::Context& ctx) {
#if defined(CASE_calls)
  // Refused: output's type cannot hold every item
  strata::reduce(ctx, some<int>, 1, some<unsigned>);
  // Refused: output's type cannot hold every item
  strata::reduce(ctx, some<float>, 1, some<int>);
  // Refused: output's type cannot hold every item
  strata::reduce(ctx, some<std::int64_t>, 1, some<double>);
  // Refused: output's type cannot hold every item
  strata::reduce(ctx, some<__int128_t>, 1, some<std::int64_t>);
  // Refused: output's type cannot hold every item
  strata::min(ctx, some<double>, 1, some<float>);
  // Refused: initial value's type
  strata::reduce(ctx, some<int>, 1, some<int>, strata::Plus{}, 0U);
  // Refused: initial value's type
  strata::reduce(ctx, some<int>, 1, some<int>, strata::Plus{}, 0.5);
  // Refused: operator returns a type
  strata::reduce(ctx, some<int>, 1, some<std::int64_t>, NarrowAdd{}, 0);
  // Refused: must take two values
  strata::reduce(ctx, some<int>, 1, some<int>, Unary{}, 0);
  // Refused: must take two values
  strata::reduce(ctx, some<Pair>, 1, some<Pair>);
  // Refused: cannot be called with an item
  strata::transform_reduce(ctx, some<int>, 1, some<int>, strata::Plus{}, NarrowAdd{}, 0);
  // Refused: does not convert
  strata::reduce(ctx, some<Pair>, 1, some<int>, strata::Plus{}, 0);
  // Refused: trivially copyable
  strata::reduce(ctx, some<std::string>, 1, some<std::string>);
  // Refused: no operator&
  strata::reduce(ctx, some<Handle>, 1, some<Handle>);
  // Refused: at most 1024 bytes
  strata::reduce(ctx, some<Huge>, 1, some<Huge>);
  // Refused: cannot be written
  strata::reduce(ctx, some<int>, 1, some<const int>);
  // Refused: operator<
  strata::max(ctx, some<Pair>, 1, some<Pair>);
  // Refused: out_index
  strata::argmin(ctx, some<int>, 1, some<int>, some<float>);
  // Refused: threads_per_block
  strata::reduce(ctx.with<strata::ReducePolicy{.threads_per_block = 2048}>(), some<int>, 1,
                 some<int>);
  // Refused: items_per_thread
  strata::reduce(ctx.with<strata::ReducePolicy{.items_per_thread = 0}>(), some<int>, 1, some<int>);
  // Refused: multiple of 32
  strata::reduce(ctx.with<strata::ReducePolicy{.threads_per_block = 48, .is_staged = true}>(),
                 some<int>, 1, some<int>);
  // Refused: shared memory
  struct Wide {
    int words[16];
  };
  strata::reduce(ctx.with<strata::ReducePolicy{.threads_per_block = 1024}>(), some<Wide>, 1,
                 some<Wide>, Unary{}, Wide{});
  // Refused: not a policy
  strata::reduce(ctx.with<256>(), some<int>, 1, some<int>);
  // Refused: output's type cannot hold every item
  strata::inclusive_scan(ctx, some<int>, 1, some<short>);
  // Refused: cannot be written
  strata::exclusive_scan(ctx, some<long>, 1, some<const long>);
  // Refused: output's type cannot hold every item
  strata::partition(ctx, some<int>, 1, some<int>, some<char>, some<int>, Unary{});
  // Refused: out_count must point to an integer
  strata::select_if(ctx, some<int>, 1, some<int>, some<float>, Unary{});
  // Refused: keep must take one item
  strata::select_if(ctx, some<int>, 1, some<int>, some<int>, NarrowAdd{});
  // Refused: operator==
  strata::unique(ctx, some<Pair>, 1, some<Pair>, some<int>);
  // Refused: offsets must be integers
  strata::segmented_reduce(ctx, some<int>, 1, some<float>, 1, some<int>);
  // Refused: multiple of 32
  strata::inclusive_scan(ctx.with<strata::ScanPolicy{.threads_per_block = 48}>(), some<int>, 1,
                         some<int>);
  // Refused: shared memory
  strata::inclusive_scan(ctx.with<strata::ScanPolicy{.items_per_thread = 100}>(), some<int>, 1,
                         some<int>);
  // Refused: not a policy
  strata::inclusive_scan(ctx.with<strata::ReducePolicy{}>(), some<int>, 1, some<int>);
  // Refused: keys must be integers or floats
  strata::radix_sort(ctx, some<Pair>, 1, some<Pair>);
  // Refused: must have the type of its input keys
  strata::radix_sort(ctx, some<int>, 1, some<float>);
  // Refused: output must be integers
  strata::lower_bound(ctx, some<int>, 1, some<int>, 1, some<float>);
  // Refused: must take one item
  strata::transform(ctx, some<int>, 1, some<int>, strata::Plus{});
  // Refused: must take one item
  strata::for_each(ctx, some<int>, 1, strata::Plus{});
  // Refused: compared by their operator<
  strata::merge_sort(ctx, some<Pair>, 1, some<Pair>);
  // Refused: must be odd
  strata::merge_sort(ctx.with<strata::MergeSortPolicy{.items_per_thread = 8}>(), some<int>, 1,
                     some<int>);
#elif defined(CASE_hidden_result)
  strata::transform_reduce(
      ctx, some<float>, 1, some<float>, strata::Plus{}, [] __device__(float x) { return x; }, 0);
#elif defined(CASE_no_half_conversions)
  strata::reduce(ctx, some<__half>, 1, some<float>);
#else
  strata::reduce(ctx, some<int>, 1, some<std::int64_t>);
#endif
}
