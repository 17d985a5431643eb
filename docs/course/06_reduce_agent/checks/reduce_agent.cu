#include <strata/agent/reduce.cuh>

#include "course/items.cuh"

namespace agent = strata::agent;

// Gives the item, or the span that its index names.
struct ItemOrIndex {
  __device__ course::Span operator()(course::Span item, unsigned index) const {
    const int i = static_cast<int>(index);
    return by_index ? course::Span{i, i + 1} : item;
  }

  bool by_index;
};

template <int items, class T, class Op, class Transform>
__global__ void agent_kernel(const T* in, agent::Tiling<unsigned> tiling,
                             agent::Share<unsigned> share, Transform transform, T* out) {
  __shared__ agent::ReduceStorage<T, 64, Op> storage;
  constexpr agent::TilePolicy policy{64, items};
  const T total = agent::reduce<policy>(in, tiling, share, Op{}, storage, transform);
  if (threadIdx.x == 0) *out = total;
  course::meet();
}

// Its tiles are two pieces long, if they are short.
void launch_agent(const course::Span* in, unsigned n, int first_tile_items,
                  agent::Share<unsigned> share, bool by_index, course::Span* out) {
  agent_kernel<16, course::Span, course::Join><<<1, 64>>>(
      in, agent::Tiling<unsigned>{n, 1024, first_tile_items}, share, ItemOrIndex{by_index}, out);
}

void launch_agent(const int* in, unsigned n, agent::Share<unsigned> share, int* out) {
  agent_kernel<4, int, strata::Plus>
      <<<1, 64>>>(in, agent::Tiling<unsigned>{n, 256}, share, strata::thread::Unchanged{}, out);
}
