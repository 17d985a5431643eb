#include <strata/block/scan.cuh>

#include "course/items.cuh"

// Writes four rows: exclusive, inclusive, total and running. What does not exist is left as it is.
// If `exists` is not null, thread 0 writes there whether its three partials do.
template <int threads, class T, class Op>
__global__ void scan_kernel(const T* in, int count, bool has_before, T before, T* out,
                            int* exists) {
  __shared__ strata::block::ScanStorage<T, threads> storage;
  strata::Partial<T> running{before, has_before};
  const auto scanned = strata::block::scan(in[threadIdx.x], Op{}, storage, running, count);
  out += threadIdx.x;
  if (static_cast<int>(threadIdx.x) < count) {
    if (scanned.exclusive.exists) out[0] = scanned.exclusive.value;
    out[threads] = scanned.inclusive;
  }
  if (scanned.total.exists) out[2 * threads] = scanned.total.value;
  if (running.exists) out[3 * threads] = running.value;
  if (threadIdx.x == 0 && exists != nullptr) {
    exists[0] = scanned.exclusive.exists;
    exists[1] = scanned.total.exists;
    exists[2] = running.exists;
  }
  course::meet();
}

void launch_scan(int threads, const course::Span* in, int count, course::Span before,
                 course::Span* out, int* exists) {
  course::with_constant<1, 32, 33, 100, 256, 1024>(threads, [&]<int fixed> {
    scan_kernel<fixed, course::Span, course::Join>
        <<<1, fixed>>>(in, count, before.is_real(), before, out, exists);
  });
}

void launch_scan(const int* in, int* out) {
  scan_kernel<256, int, course::Add><<<1, 256>>>(in, 256, false, 0, out, nullptr);
}
