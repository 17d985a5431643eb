// The library's reduce, over a student's piece.
#include <strata/reduce.cuh>

#include "course/items.cuh"

using course::Span;

// It has no small tile, so even a few items go through the agent.
constexpr strata::ReducePolicy policy{.items_per_thread = 8};

void call_reduce(strata::Context& context, const Span* in, int n, Span* out) {
  strata::reduce(context.with<policy>(), in, n, out, course::Join{}, Span{0, 1});
}

void call_reduce(strata::Context& context, const int* in, int n, int* out) {
  strata::reduce(context.with<policy>(), in, n, out);
}
