// What a larger program may have round a call: other devices, other flags, and names like Strata's.
#define CUDA_API_PER_THREAD_DEFAULT_STREAM 1
#define STRATA_FORCE_32_BIT_OFFSET
#include <strata/strata.cuh>

#include "errors.hpp"
#include "support.cuh"

using strata::Buffer;
using support::check_throws;

namespace {

int current_device = 0;

struct Increment {
  __device__ void operator()(int& x) const { ++x; }
};

struct LateCaller {
  ~LateCaller() {
    if (strata::reduce(items) != 6) std::abort();
  }
  Buffer<int> items{1, 2, 3};
};

namespace project {

struct Vec {
  int x, y;
};

struct Add {
  __device__ Vec operator()(Vec a, Vec b) const { return {a.x + b.x, a.y + b.y}; }
};

// A call that names no namespace would find these through `Vec`, and prefer them.
Vec shuffle_down(Vec, int, int) = delete;
Vec shuffle_up(Vec, int, int) = delete;
Vec broadcast(Vec, int, int) = delete;
void address_of(const Vec*) = delete;

}  // namespace project
}  // namespace

// The linker sends the library's calls of cudaGetDevice here. The simulator's has C++ linkage.
#ifdef STRATA_SIMULATOR
extern "C" cudaError_t __wrap__Z13cudaGetDevicePi(int* device) {
#else
extern "C" cudaError_t __wrap_cudaGetDevice(int* device) {
#endif
  *device = current_device;
  return cudaSuccess;
}

// It comes first, so that whatever blocking calls keep is made later, and would be destroyed
// earlier.
TEST_CASE("a static object's destructor may make a blocking call") {
  static const LateCaller caller;
  CHECK(strata::reduce(caller.items) == 6);
}

TEST_CASE("with another device current, nothing runs or is read") {
  strata::Context context{nullptr};
  Buffer<int> items{1, 2};
  const auto refuses = [](auto call) {
    check_throws(call, {"belongs to device 0, but device 1 is current", "cudaSetDevice(0)"});
  };
  current_device = 1;
  refuses([&] { strata::for_each(context, items.data(), 2, Increment{}); });
  refuses([&] { strata::reduce(context, items.data(), 1, items.data() + 1); });
  refuses([&] { context.reserve(1); });
  refuses([&] { context.synchronize(); });
  refuses([&] { items.to_host(); });
  current_device = 0;
  CHECK(items.to_host() == std::vector{1, 2});
}

TEST_CASE("where default streams are per thread, a context takes the one that waits for them") {
  CHECK(strata::Context{}.stream() == cudaStreamLegacy);
}

TEST_CASE("a program's own functions are not taken for Strata's") {
  const Buffer<project::Vec> items(std::vector<project::Vec>(1000, {1, 2}));
  CHECK(strata::reduce(items, project::Add{}, project::Vec{}).y == 2000);
  CHECK(strata::inclusive_scan(items, project::Add{}).to_host().back().x == 1000);
}

TEST_CASE("the host's -ffast-math does not make a kernel overlook a NaN") {
  std::vector<float> host(100, 1);
  host[97] = 0;
  host[5] = std::bit_cast<float>(0x7fc00000);
  CHECK(strata::argmin(Buffer<float>(host)).index == 5);
}
