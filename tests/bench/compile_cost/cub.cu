// The same calls of CUB's, or of Thrust's where it has none.
#if defined(REDUCE)
#include <cub/device/device_reduce.cuh>
#define CALL cub::DeviceReduce::Sum(scratch, bytes, in, out, n)
#elif defined(SCAN)
#include <cub/device/device_scan.cuh>
#define CALL cub::DeviceScan::InclusiveSum(scratch, bytes, in, out, n)
#elif defined(SELECT)
#include <cub/device/device_select.cuh>
#define CALL cub::DeviceSelect::If(scratch, bytes, in, out, places, n, IsPositive{})
#elif defined(SEGMENTS)
#include <cub/device/device_segmented_reduce.cuh>
#define CALL cub::DeviceSegmentedReduce::Sum(scratch, bytes, in, out, m, places, places + 1)
#elif defined(RADIX_SORT)
#include <cub/device/device_radix_sort.cuh>
#define CALL cub::DeviceRadixSort::SortKeys(scratch, bytes, in, out, n)
#elif defined(MERGE_SORT)
#include <cub/device/device_merge_sort.cuh>
#define CALL cub::DeviceMergeSort::StableSortKeysCopy(scratch, bytes, in, out, n, Below{})
#elif defined(TRANSFORM)
#include <cub/device/device_transform.cuh>
#define CALL cub::DeviceTransform::Transform(in, out, n, Twice{})
#elif defined(SEARCH)
#include <thrust/binary_search.h>
#include <thrust/execution_policy.h>
#define CALL thrust::lower_bound(thrust::device, in, in + n, out, out + m, places)
#endif

#include "functions.cuh"

void call(void* scratch, size_t bytes, const float* in, long n, float* out, long* places, long m) {
  CALL;
}
