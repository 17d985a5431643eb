#include "find_dispatch.cuh"
#include "matches.cuh"

void call_find(strata::Context& context, const int* in, std::uint64_t n, strata::Found* out) {
  strata::dispatch::find_if(context, "find_if", in, n, out, IsMatch{});
}

void call_find(strata::Context& context, std::int64_t first, std::uint64_t n, strata::Found* out) {
  strata::dispatch::find_if(context, "find_if", MatchesFrom{first}, n, out, IsMatch{});
}
