#include "course/items.cuh"
#include "expand.cuh"

template <int threads>
__global__ void expand_kernel(const int* copies, int* out, int* totals) {
  __shared__ strata::block::ExpandStorage<threads> storage;
  const int thread = static_cast<int>(threadIdx.x);
  totals[thread] = strata::block::expand(100 + thread, copies[thread], out, storage);
  course::meet();
}

void launch_expand(int threads, const int* copies, int* out, int* totals) {
  if (threads == 96) expand_kernel<96><<<1, 96>>>(copies, out, totals);
  if (threads == 128) expand_kernel<128><<<1, 128>>>(copies, out, totals);
}
