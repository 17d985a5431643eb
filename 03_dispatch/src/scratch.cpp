#include <cstdint>
#include <string>

#include <strata/dispatch/relaxed_capture.hpp>
#include <strata/dispatch/scratch.hpp>
#include <strata/error.hpp>

namespace strata::dispatch {
namespace {

// What stands just before the data, and is cleared once.
struct Header {
  unsigned counters[Scratch::counters];
  unsigned claims;
  agent::Turnstile turnstile;
};

// The data starts at a multiple of the largest item's size.
constexpr size_t data_alignment = 1024;

Scratch::Regions regions_of(void* memory) {
  const auto earliest = reinterpret_cast<std::uintptr_t>(memory) + sizeof(Header);
  auto* const header =
      reinterpret_cast<Header*>(static_cast<char*>(memory) + (-earliest % data_alignment));
  return {header->counters, &header->claims, &header->turnstile, header + 1};
}

bool is_capturing(cudaStream_t stream, const char* call) {
  cudaStreamCaptureStatus status{};
  check(cudaStreamIsCapturing(stream, &status), call, "asking about the stream");
  return status != cudaStreamCaptureStatusNone;
}

}  // namespace

size_t Scratch::bytes_for(size_t data_bytes) {
  return sizeof(Header) + data_alignment + data_bytes;
}

Scratch::Scratch(void* memory, size_t bytes) : memory_(memory), bytes_(bytes), borrowed_(true) {
  if (memory == nullptr && bytes > 0) {
    throw Error("Context", "the borrowed memory is a null pointer", "Pass device memory");
  }
}

Scratch::~Scratch() {
  if (borrowed_ || memory_ == nullptr) return;
  const RelaxedCapture relaxed;
  cudaFree(memory_);
  for (void* memory : outgrown_) cudaFree(memory);
}

Scratch::Regions Scratch::acquire(size_t bytes, cudaStream_t stream, const char* call) {
  if (bytes == 0) return {};
  if (bytes < bytes_for(0)) bytes = bytes_for(0);
  const bool capturing = is_capturing(stream, call);

  if (bytes > bytes_) {
    const std::string shortage = "this needs " + std::to_string(bytes) +
                                 " bytes of scratch, and the context has " + std::to_string(bytes_);
    if (borrowed_) {
      throw Error(call, shortage + " borrowed",
                  "Lend it more, or use a context that owns its scratch");
    }
    if (capturing) {
      throw Error(call, shortage + ", which cannot grow while a graph is being captured",
                  "Call reserve(" + std::to_string(bytes) + ") before the capture begins");
    }
    grow(bytes, stream, call);
  }

  const Regions regions = regions_of(memory_);
  if (!counters_cleared_) {
    check(cudaMemsetAsync(regions.counters, 0, sizeof(Header), stream), call,
          "clearing the scratch");
    counters_cleared_ = !capturing;  // A captured clear has not run, and perhaps never will.
  }
  captured_ = captured_ || capturing;
  return regions;
}

void Scratch::grow(size_t bytes, cudaStream_t stream, const char* call) {
  // Allocate first, so that a failure leaves the old memory in place.
  const RelaxedCapture relaxed;
  outgrown_.reserve(outgrown_.size() + 1);
  void* larger = nullptr;
  const std::string doing = "allocating " + std::to_string(bytes) + " bytes of scratch";
  check(cudaMalloc(&larger, bytes), call, doing.c_str());

  // A graph may be replayed at any time, so its memory stays. Any other is freed in stream order:
  // after the calls that use it, and without making the host wait. Where the GPU cannot do that, it
  // stays too.
  if (captured_) {
    outgrown_.push_back(memory_);
  } else if (memory_ != nullptr && cudaFreeAsync(memory_, stream) != cudaSuccess) {
    cudaGetLastError();
    outgrown_.push_back(memory_);
  }
  memory_ = larger;
  bytes_ = bytes;
  counters_cleared_ = false;
  captured_ = false;
}

}  // namespace strata::dispatch
