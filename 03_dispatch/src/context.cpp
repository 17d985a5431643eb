#include <strata/context.hpp>
#include <strata/dispatch/device.hpp>

namespace strata {
namespace {

using dispatch::current_device;

// What a null stream means depends on the flags of each file. This one means the same in all.
cudaStream_t spelled_out(cudaStream_t stream) {
  return stream == nullptr ? cudaStreamLegacy : stream;
}

}  // namespace

Context::Context(DefaultStream plain) : Context(cudaStreamLegacy) {
  if (plain == DefaultStream::per_thread) return;
  dispatch::check(cudaStreamCreate(&stream_), "Context", "creating a stream");
  owns_stream_ = true;
}

Context::Context(cudaStream_t stream)
    : device_(current_device("Context")), gpu_(current_gpu()), stream_(spelled_out(stream)) {}

Context::Context(cudaStream_t stream, void* memory, size_t bytes)
    : device_(current_device("Context")),
      gpu_(current_gpu()),
      scratch_(memory, bytes),
      stream_(spelled_out(stream)) {}

Context::Context(Plan& plan, bool has_real_gpu)
    : gpu_(plan.gpu), explained_(&plan), has_real_gpu_(has_real_gpu) {
  if (gpu_.architecture < 75 || gpu_.sm_count < 1 || gpu_.sm_count > 1024 ||
      gpu_.threads_per_sm < 1024) {
    throw Error("explain", "Strata does not run on a GPU like this",
                "Describe one of sm_75 or newer, with 1 to 1024 SMs of at least 1024 threads");
  }
}

Context::~Context() {
  if (owns_stream_) cudaStreamDestroy(stream_);
}

void Context::reserve(size_t bytes) {
  check_device("Context::reserve");
  prepare("Context::reserve", bytes);
}

void Context::synchronize() const {
  if (is_explaining()) return;
  // These two name a stream of whichever device is current.
  if (stream_ == cudaStreamLegacy || stream_ == cudaStreamPerThread)
    check_device("Context::synchronize");
  dispatch::check(cudaStreamSynchronize(stream_), "Context::synchronize", "waiting for the stream");
}

void Context::check_device(const char* call) const {
  if (!is_explaining()) dispatch::check_current_device(call, "the context", device_);
}

dispatch::Scratch::Regions Context::prepare(const char* call, size_t bytes) {
  if (is_explaining()) return {};
  return scratch_.acquire(bytes, stream_, call);
}

}  // namespace strata
