#include <strata/block/reduce.cuh>

#include "course/items.cuh"

__global__ void part_sum_kernel(const int* in, int count, int* out) {
  __shared__ strata::block::ReduceStorage<int, 1024> storage;
  const int sum = strata::block::reduce(in[threadIdx.x], course::Add{}, storage, count);
  if (threadIdx.x == 0) *out = sum;
  course::meet();
}

void launch_part_sum(const int* in, int count, int* out) {
  part_sum_kernel<<<1, 1024>>>(in, count, out);
}
