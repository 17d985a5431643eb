#include <strata/context.hpp>

#include "course/checks.hpp"

using namespace course;

void call_reduce(strata::Context& context, const Span* in, int n, Span* out);
void call_reduce(strata::Context& context, const int* in, int n, int* out);

COURSE_CASE(stack, int n) {
  const std::vector<int> numbers = random_numbers(n, 1, 99);
  const DeviceArray<int> in(numbers);
  const DeviceArray<Span> spans(unit_spans(n, n, 1));
  strata::Context context(nullptr);
  check_strictly();
  under_every_schedule([&] {
    const DeviceArray<Span> joined(1);
    trying("strata::reduce joins ", n, " items to the initial value [0,1).");
    run([&] { call_reduce(context, spans.data(), n, joined.data()); });
    expect_equal("the result", Span{0, n + 1}, joined.to_host()[0]);

    const DeviceArray<int> sum(1);
    trying("strata::reduce, on a context that has been used, sums ", numbers, ".");
    run([&] { call_reduce(context, in.data(), n, sum.data()); });
    expect_equal("the sum", sum_of(numbers), sum.to_host()[0]);
  });
}
