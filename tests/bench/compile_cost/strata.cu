// One call of Strata's, chosen by a macro.
#if defined(REDUCE)
#include <strata/reduce.cuh>
#define CALL strata::reduce(ctx, in, n, out)
#elif defined(SCAN)
#include <strata/scan.cuh>
#define CALL strata::inclusive_scan(ctx, in, n, out)
#elif defined(SELECT)
#include <strata/select.cuh>
#define CALL strata::select_if(ctx, in, n, out, places, IsPositive{})
#elif defined(SEGMENTS)
#include <strata/segmented_reduce.cuh>
#define CALL strata::segmented_reduce(ctx, in, n, places, m, out)
#elif defined(RADIX_SORT)
#include <strata/sort.cuh>
#define CALL strata::radix_sort(ctx, in, n, out)
#elif defined(MERGE_SORT)
#include <strata/sort.cuh>
#define CALL strata::merge_sort(ctx, in, n, out, Below{})
#elif defined(TRANSFORM)
#include <strata/for_each.cuh>
#define CALL strata::transform(ctx, in, n, out, Twice{})
#elif defined(SEARCH)
#include <strata/search.cuh>
#define CALL strata::lower_bound(ctx, in, n, out, m, places)
#endif

#include "functions.cuh"

void call(strata::Context& ctx, const float* in, long n, float* out, long* places, long m) { CALL; }
