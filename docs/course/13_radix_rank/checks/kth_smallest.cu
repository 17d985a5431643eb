#include <strata/block/load.cuh>

#include "course/items.cuh"
#include "kth_smallest.cuh"

namespace block = strata::block;

// So many that going through the keys costs more than going through a table of bins.
constexpr int keys_each = 44;

__global__ void kth_kernel(const unsigned* in, int count, int k, unsigned* out) {
  __shared__ block::KthStorage storage;
  strata::Array<unsigned, keys_each> keys;
  block::load_guarded<block::Striped<256, keys_each>>(in, keys, count);
  out[threadIdx.x] = block::kth_smallest(keys, count, k, storage);
  course::meet();
}

void launch_kth(const unsigned* in, int count, int k, unsigned* out) {
  kth_kernel<<<1, 256>>>(in, count, k, out);
}
