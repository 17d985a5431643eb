// The program's own debugging information has the answers, and binutils' addr2line reads it.
#include "source/lines.hpp"

#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <map>
#include <mutex>
#include <string_view>
#include <utility>

#include "source/symbols.hpp"
#include "text.hpp"

namespace strata::simulator {
namespace {

std::recursive_mutex lines_mutex;

auto& known_lines() {
  static auto& by_code = *new std::map<const void*, std::vector<SourceLine>>;
  return by_code;
}

bool is_plumbing(std::string_view file) {
  constexpr std::string_view parts[] = {
      "/usr/include/", "/include/c++/",   "/cuda/std/",          "/cuda/__",          "/boost/",
      "/doctest/",     "/simulator/src/", "/simulator/include/", "/strata-simulator/"};
  return std::ranges::any_of(parts, [&](auto part) { return file.find(part) != file.npos; });
}

std::string shortened(const std::string& file) {
  std::error_code ignored;
  const std::filesystem::path real = std::filesystem::weakly_canonical(file, ignored);
  const std::filesystem::path near =
      real.lexically_relative(std::filesystem::current_path(ignored));
  return near.empty() || *near.begin() == ".." ? real : near;
}

// For each address, addr2line prints that, and then a "file:line" for each inlined call.
void ask_addr2line(const CallStack& batch) {
  std::string command = text("addr2line -a -i -e /proc/", getpid(), "/exe");
  // A return address is just past its call, and may belong to the next line.
  for (const void* code : batch) command += text(' ', std::hex, offset_in_program(code) - 1);
  // NOLINTNEXTLINE(bugprone-command-processor): only numbers go into the command.
  FILE* const answer = popen(command.c_str(), "r");
  if (answer == nullptr) return;

  auto next = batch.begin();
  char* buffer = nullptr;
  for (size_t room = 0; getline(&buffer, &room, answer) > 0;) {
    const std::string row = buffer;
    const size_t colon = row.rfind(':');
    if (colon == row.npos) {
      ++next;
      continue;
    }
    int number = 0;  // It stays 0 for a line that is not known.
    std::from_chars(&row[colon + 1], row.data() + row.size(), number);
    if (number > 0 && !is_plumbing(row))
      known_lines()[next[-1]].push_back({shortened(row.substr(0, colon)), number});
  }
  std::free(buffer);
  pclose(answer);
}

}  // namespace

std::string SourceLine::place() const { return text(file, ':', number); }

std::string SourceLine::short_place() const { return std::filesystem::path(place()).filename(); }

std::string SourceLine::contents() const {
  std::ifstream in(file);
  std::string row;
  for (int i = 0; i < number; ++i) {
    if (!std::getline(in, row)) return "";
  }
  row.erase(0, row.find_first_not_of(" \t\xef\xbb\xbf"));
  return row.erase(row.find_last_not_of(" \t\r") + 1);
}

void look_up(const CallStack& stack) {
  constexpr size_t batch_size = 4096;  // Keeps the command within Linux's limit.
  const std::scoped_lock lock(lines_mutex);
  CallStack batch;
  for (const void* code : stack) {
    if (known_lines().try_emplace(code).second && is_in_program(code)) batch.push_back(code);
    if (batch.size() == batch_size) ask_addr2line(std::exchange(batch, {}));
  }
  if (!batch.empty()) ask_addr2line(batch);
}

std::vector<SourceLine> lines_of(const CallStack& stack) {
  const std::scoped_lock lock(lines_mutex);
  look_up(stack);
  std::vector<SourceLine> lines;
  for (const void* code : stack) std::ranges::copy(known_lines()[code], std::back_inserter(lines));
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  return lines;
}

SourceLine line_of(const CallStack& stack) {
  const std::vector<SourceLine> lines = lines_of(stack);
  return lines.empty() ? SourceLine{} : lines.front();
}

}  // namespace strata::simulator
