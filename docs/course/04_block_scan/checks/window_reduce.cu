#include "course/items.cuh"
#include "window_reduce.cuh"

template <int threads, class T, class Op>
__global__ void window_kernel(T* values) {
  __shared__ strata::block::WindowStorage<T, threads> storage;
  values[threadIdx.x] = strata::block::window_reduce(values[threadIdx.x], Op{}, storage);
  course::meet();
}

void launch_window(int threads, course::Span* values) {
  course::with_constant<32, 64, 96, 1024>(threads, [&]<int fixed> {
    window_kernel<fixed, course::Span, course::Join><<<1, fixed>>>(values);
  });
}

void launch_window(int* values) { window_kernel<128, int, course::Add><<<1, 128>>>(values); }
