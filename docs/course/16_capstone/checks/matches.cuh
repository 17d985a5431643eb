// The test that all four parts search with, and an input that takes no memory.
#pragma once

#include <cassert>
#include <cstdint>

// The inputs hold 1 for no match and 2 for a match. A blank item is 0.
struct IsMatch {
  __device__ bool operator()(int item) const {
    const bool the_test_is_given_only_real_items = item != 0;
    assert(the_test_is_given_only_real_items);
    return the_test_is_given_only_real_items && item == 2;
  }
};

// Every item from index `first` on is a match. So a block with a strided share stops within one
// grid of tiles after that, which on any GPU is under 2^24 items.
struct MatchesFrom {
  __device__ int operator[](std::int64_t i) const {
    const bool no_item_is_read_far_past_the_first_match = i - first < 1 << 24;
    assert(no_item_is_read_far_past_the_first_match);
    return i >= first && no_item_is_read_far_past_the_first_match ? 2 : 1;
  }
  __host__ __device__ MatchesFrom operator+(std::int64_t i) const { return {first - i}; }
  std::int64_t first;
};
