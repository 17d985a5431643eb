// A block passes a number to another, which acquires it in the way that the argument numbers.
// tests.cmake says which ways the strict checks must refuse.
#include <cuda/atomic>
#include <string>

enum Way {
  none,
  block_fence,
  fence_before,
  fence,
  fence_after_barrier,
  acquire_load,
  acquire_fence,
  acquire_elsewhere,
  release_fence
};

using Word = cuda::atomic_ref<int, cuda::thread_scope_device>;

__global__ void pass(Way way, int* flag, int* number, int* other) {
  const Word is_ready(*flag);
  if (blockIdx.x == 0) {
    if (threadIdx.x > 0) return;
    *number = 7;
    is_ready.store(1, cuda::memory_order_release);
    return;
  }

  if (way == fence_before) __threadfence();
  if (threadIdx.x == 0) {
    const auto order =
        way == acquire_load ? cuda::memory_order_acquire : cuda::memory_order_relaxed;
    while (is_ready.load(order) == 0) __nanosleep(100);
    if (way == acquire_elsewhere) Word(*other).load(cuda::memory_order_acquire);
    if (way == block_fence) __threadfence_block();
    if (way == fence) __threadfence();
    if (way == acquire_fence) cuda::atomic_thread_fence(cuda::memory_order_acquire);
    if (way == release_fence) cuda::atomic_thread_fence(cuda::memory_order_release);
  }
  __syncthreads();
  if (way == fence_after_barrier) __threadfence();
  if (threadIdx.x == 33) ++*number;
}

int main(int /*argc*/, char** argv) {
  int* words = nullptr;
  cudaMallocManaged(&words, 3 * sizeof(int));
  words[0] = words[2] = 0;
  pass<<<2, 64>>>(static_cast<Way>(std::stoi(argv[1])), words, words + 1, words + 2);
  cudaDeviceSynchronize();
  return words[1] == 8 ? 0 : 1;
}
