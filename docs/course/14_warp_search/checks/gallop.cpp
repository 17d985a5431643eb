#include <algorithm>

#include "searches.hpp"

COURSE_CASE(cost, int distance) {
  constexpr int length = 1 << 20;
  try_trips(length, length / 2, 19, 6, "Each trip can cut the range to a 32nd.");

  int trips = 1;
  for (int rest = std::max(distance, 1); rest > 0; rest /= 32) ++trips;
  try_trips(length, distance, 64, trips,
            "One trip can tell how far away the answer is, to a factor of 2.");
}
