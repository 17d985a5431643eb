#include <strata/select.cuh>

// Tiles of 256, so that a short input has several.
constexpr strata::ScanPolicy short_tiles{.threads_per_block = 64, .items_per_thread = 4};

// It counts its `calls`, unless that is null.
struct IsSmall {
  __device__ bool operator()(int number) const {
    if (calls != nullptr) atomicAdd(calls, 1);
    return number < 50;
  }
  int* calls;
};

void call_partition(strata::Context& context, const int* in, int n, int* kept, int* rejected,
                    int* count, int* calls) {
  strata::partition(context.with<short_tiles>(), in, n, kept, rejected, count, IsSmall{calls});
}

void call_unique(strata::Context& context, int* items, int n, int* count) {
  strata::unique(context.with<short_tiles>(), items, n, items, count);
}
