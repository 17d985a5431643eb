// Launches the student's networks, with one row for each warp.
#include "by_key.cuh"
#include "course/items.cuh"
#include "warp_bitonic.cuh"

// An item that is no number, so that it can be compared only by `less`.
struct Card {
  int number;
};

struct CardsByKey {
  __device__ bool operator()(Card a, Card b) const { return ByKey{}(a.number, b.number); }
};

__global__ void sort_bitonic_kernel(const int* items, int* out) {
  out[threadIdx.x] = strata::warp::sort_bitonic(Card{items[threadIdx.x]}, CardsByKey{}).number;
  course::meet();
}

__global__ void bitonic_sort_kernel(const int* items, int* out) {
  out[threadIdx.x] = strata::warp::bitonic_sort(Card{items[threadIdx.x]}, CardsByKey{}).number;
  course::meet();
}

// Each warp has two rows, one after the other.
__global__ void least_of_two_kernel(const int* items, int* out) {
  const int i = threadIdx.x / 32 * 64 + threadIdx.x % 32;
  out[threadIdx.x] =
      strata::warp::least_of_two(Card{items[i]}, Card{items[i + 32]}, CardsByKey{}).number;
  course::meet();
}

void launch_sort_bitonic(int warps, const int* items, int* out) {
  sort_bitonic_kernel<<<1, 32 * warps>>>(items, out);
}

void launch_bitonic_sort(int warps, const int* items, int* out) {
  bitonic_sort_kernel<<<1, 32 * warps>>>(items, out);
}

void launch_least_of_two(int warps, const int* items, int* out) {
  least_of_two_kernel<<<1, 32 * warps>>>(items, out);
}
