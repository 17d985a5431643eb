#include <algorithm>
#include <chrono>
#include <cmath>

#include "harness.cuh"
#include "timer.cuh"

namespace bench {
namespace {

constexpr size_t junk_bytes = size_t{512} << 20;

// Reading the junk pushes all else out of L2. It also keeps the GPU busy while the host enqueues
// the call, so that none of the host's time is counted.
__global__ void flush_kernel(uint4* junk, size_t n) {
  unsigned seen = 0;
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    const uint4 words = junk[i];
    seen |= words.x | words.y | words.z | words.w;
  }
  if (seen != 0) junk[0].x = 0;  // Never true, but the compiler cannot know, so the loads stay.
}

// Keeps the GPU busy for as long, and leaves L2 alone.
__global__ void pause_kernel() {
  for (int i = 0; i < 100; ++i) __nanosleep(2000);
}

}  // namespace

Timer::Timer(cudaStream_t stream, Timing timing)
    : stream_(stream), timing_(timing), junk_(junk_bytes / sizeof(uint4)) {
  harness::check(cudaEventCreate(&start_));
  harness::check(cudaEventCreate(&stop_));
}

Timer::~Timer() {
  cudaEventDestroy(start_);
  cudaEventDestroy(stop_);
}

double Timer::between_events(const std::function<void()>& call) {
  if (timing_ == Timing::warm) {
    pause_kernel<<<1, 1, 0, stream_>>>();
  } else {
    flush_kernel<<<2048, 512, 0, stream_>>>(junk_.data(), junk_.size());
  }
  harness::check(cudaEventRecord(start_, stream_));
  call();
  harness::check(cudaEventRecord(stop_, stream_));
  harness::check(cudaEventSynchronize(stop_));
  float milliseconds = 0;
  harness::check(cudaEventElapsedTime(&milliseconds, start_, stop_));
  return std::round(1e6 * milliseconds) / 1000;  // To the nanosecond.
}

double Timer::in_graph(const std::function<void()>& call) {
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t executable = nullptr;
  harness::check(cudaStreamBeginCapture(stream_, cudaStreamCaptureModeGlobal));
  call();
  harness::check(cudaStreamEndCapture(stream_, &graph));
  harness::check(cudaGraphInstantiate(&executable, graph));
  harness::check(cudaGraphUpload(executable, stream_));
  const double time = between_events([&] { harness::check(cudaGraphLaunch(executable, stream_)); });
  harness::check(cudaGraphExecDestroy(executable));
  harness::check(cudaGraphDestroy(graph));
  return time;
}

double Timer::on_host(const std::function<void()>& call) {
  using Clock = std::chrono::steady_clock;
  harness::check(cudaStreamSynchronize(stream_));
  const Clock::time_point start = Clock::now();
  call();
  if (timing_ == Timing::waited) harness::check(cudaStreamSynchronize(stream_));
  return std::chrono::duration<double, std::micro>(Clock::now() - start).count();
}

double Timer::time_once(const std::function<void()>& call) {
  if (timing_ == Timing::host || timing_ == Timing::waited) return on_host(call);
  return timing_ == Timing::graph ? in_graph(call) : between_events(call);
}

double Timer::time(const std::function<void()>& call) {
  call();  // Loads the kernels and grows the scratch.
  std::vector<double> times(runs);
  for (double& microseconds : times) microseconds = time_once(call);
  std::sort(times.begin(), times.end());
  return times[runs / 2];
}

}  // namespace bench
