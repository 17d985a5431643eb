#pragma once

struct IsPositive {
  __device__ bool operator()(float x) const { return x > 0; }
};

struct Below {
  __device__ bool operator()(float a, float b) const { return a < b; }
};

struct Twice {
  __device__ float operator()(float x) const { return 2 * x; }
};
