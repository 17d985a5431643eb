#include <strata/block/column_rank.cuh>

#include "course/items.cuh"

constexpr int run_items = 12;

// Past `count`, both arrays go on to the end of a quad.
template <int threads>
__global__ void rank_kernel(const int* digits, int count, int* ranks, int* firsts, int* counts) {
  __shared__ strata::block::ColumnRank<threads> ranking;
  const int begin = ranking.own_run() * run_items;
  const int held = min(count - begin, run_items);
  const int filled = (held + 3) / 4 * 4;
  ranking.clear();
  __syncthreads();

  strata::Array<int, run_items> own{};
  for (int i = 0; i < filled; ++i) own[i] = ranking.count(digits[begin + i]);
  const strata::block::DigitRanks of_digit = ranking.find_first_ranks();
  if (threadIdx.x < 256) {
    firsts[threadIdx.x] = of_digit.first;
    counts[threadIdx.x] = of_digit.count;
  }
  ranking.take_ranks(own, held);
  for (int i = 0; i < filled; ++i) ranks[begin + i] = own[i];
  course::meet();
}

void launch_rank(int threads, const int* digits, int count, int* ranks, int* firsts, int* counts) {
  course::with_constant<256, 288, 416>(threads, [&]<int fixed> {
    rank_kernel<fixed><<<1, fixed>>>(digits, count, ranks, firsts, counts);
  });
}
