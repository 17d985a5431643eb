/// \file
/// Put numbers and words together.
#pragma once

#include <locale>
#include <sstream>
#include <string>

namespace strata::dispatch {

/// The `pieces`, one after another. Some of this becomes source, so the program's locale has no
/// say.
template <class... Pieces>
std::string text(const Pieces&... pieces) {
  std::ostringstream out;
  out.imbue(std::locale::classic());
  (out << ... << pieces);
  return out.str();
}

}  // namespace strata::dispatch
