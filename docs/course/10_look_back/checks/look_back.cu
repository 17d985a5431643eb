#include <cassert>

#include <strata/agent/look_back.cuh>
#include <strata/agent/turn.cuh>

#include "course/items.cuh"

namespace agent = strata::agent;

// Not associative: its result tells how its values were grouped.
struct Fingerprint {
  __device__ int operator()(int left, int right) const {
    const unsigned mixed = (left * 0x9e3779b1U + right) * 0x85ebca6bU;
    return static_cast<int>(mixed ^ mixed >> 15);
  }
};

// How many calls lie on the longest way from a tile's total to a result.
struct Deeper {
  __device__ int operator()(int left, int right) const { return 1 + max(left, right); }
};

// A warp for each tile. A result that does not exist is left as it is.
template <class T, class Op>
__global__ void look_back_kernel(agent::Turnstile* turnstile, agent::TaggedWord* words,
                                 const T* totals, T* out) {
  const agent::Turn turn = agent::take_turn(turnstile, gridDim.x);
  const agent::TileStates<T> states{words, turn.epoch};
  const T total = threadIdx.x == 0 ? totals[turn.index] : strata::blank<T>();
  const strata::Partial<T> before = agent::look_back(states, turn.index, gridDim.x, total, Op{});
  const bool a_result_exists_for_all_but_tile_0 =
      threadIdx.x > 0 || before.exists == (turn.index > 0);
  assert(a_result_exists_for_all_but_tile_0);
  if (threadIdx.x == 0 && before.exists) out[turn.index] = before.value;
  course::meet();
}

void launch_join(int tiles, agent::Turnstile* turnstile, agent::TaggedWord* words,
                 const course::Span* totals, course::Span* out) {
  look_back_kernel<course::Span, course::Join><<<tiles, 32>>>(turnstile, words, totals, out);
}

void launch_fingerprint(int tiles, agent::Turnstile* turnstile, agent::TaggedWord* words,
                        const int* totals, int* out) {
  look_back_kernel<int, Fingerprint><<<tiles, 32>>>(turnstile, words, totals, out);
}

void launch_deeper(int tiles, agent::Turnstile* turnstile, agent::TaggedWord* words,
                   const int* totals, int* out) {
  look_back_kernel<int, Deeper><<<tiles, 32>>>(turnstile, words, totals, out);
}

// Each tile leaves a note of 1, in plain memory. Afterwards it adds up the notes of earlier tiles.
__global__ void notes_kernel(agent::Turnstile* turnstile, agent::TaggedWord* words, int* notes,
                             int* sums) {
  const agent::Turn turn = agent::take_turn(turnstile, gridDim.x);
  const agent::TileStates<int> states{words, turn.epoch, true};
  if (threadIdx.x == 0) notes[turn.index] = 1;
  agent::look_back(states, turn.index, gridDim.x, 1, course::Add{});
  if (threadIdx.x == 0) {
    int sum = 0;
    for (unsigned earlier = 0; earlier < turn.index; ++earlier) sum += notes[earlier];
    sums[turn.index] = sum;
  }
  course::meet();
}

void launch_notes(int tiles, agent::Turnstile* turnstile, agent::TaggedWord* words, int* notes,
                  int* sums) {
  notes_kernel<<<tiles, 32>>>(turnstile, words, notes, sums);
}

// Warp 0 is `tile`, and every total is 1. Warp 1 plays the earlier tiles. It holds back the slot
// `slow`, whose total is that of `slow_tiles` tiles, until it has noted the slot after it.
__global__ void slow_slot_kernel(agent::TaggedWord* words, int tile, int tiles, int slow,
                                 int slow_tiles, agent::TaggedWord* seen) {
  const agent::TileStates<int> states{words, 1};
  if (threadIdx.x < 32) {
    agent::look_back(states, tile, tiles, 1, course::Add{});
  } else if (threadIdx.x == 32) {
    for (int earlier = 0; earlier < tile; ++earlier) {
      if (earlier != slow) states.publish(earlier, 1);
    }
    for (int i = 0; i < 1000 && (*seen = agent::load_relaxed(words + slow + 1)) == 0; ++i)
      __nanosleep(1000);
    states.publish(slow, slow_tiles);
  }
}

void launch_slow_slot(agent::TaggedWord* words, int tile, int tiles, int slow, int slow_tiles,
                      agent::TaggedWord* seen) {
  slow_slot_kernel<<<1, 64>>>(words, tile, tiles, slow, slow_tiles, seen);
}
