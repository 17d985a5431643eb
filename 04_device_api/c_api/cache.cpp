// An entry is a checksum and a line end; then the whole key, the symbols, and the code. The key and
// each symbol end in a 0, and so does the list of symbols. A file's name is only a hash of its key.
#include "cache.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>

#include <strata/dispatch/text.hpp>
#include <strata/error.hpp>

namespace strata::c_api {

using dispatch::text;

namespace {

namespace fs = std::filesystem;

constexpr std::string_view prefix = "strata-kernels-";  // No other file is ever removed.

std::string setting(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::uintmax_t limit_bytes() {
  const std::string mib = setting("STRATA_CACHE_MIB");
  if (mib.find_first_not_of("0123456789") != std::string::npos) {
    throw Error("build", text("STRATA_CACHE_MIB is \"", mib, '"'),
                "Give a whole number of MiB, such as 1024");
  }
  return std::min(mib.empty() ? 256ULL : std::strtoull(mib.c_str(), nullptr, 10), 1ULL << 30) << 20;
}

// Whoever could write there could choose what this user's GPU runs. So a folder that is not the
// user's alone is not used.
std::optional<fs::path> private_folder() {
  fs::path folder = setting("STRATA_CACHE_DIR");
  if (folder.empty() && !setting("XDG_CACHE_HOME").empty())
    folder = fs::path(setting("XDG_CACHE_HOME")) / "strata";
  if (folder.empty() && !setting("HOME").empty())
    folder = fs::path(setting("HOME")) / ".cache/strata";
  if (folder.empty() || limit_bytes() == 0) return {};

  if (!folder.has_filename()) folder = folder.parent_path();
  std::error_code ignored;
  fs::create_directories(folder.parent_path(), ignored);
  mkdir(folder.c_str(), S_IRWXU);
  struct stat status{};
  const bool is_private = stat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) &&
                          status.st_uid == geteuid() && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
  return is_private ? std::optional(folder) : std::nullopt;
}

std::string hash_of(const std::string& bytes) {
  return text(std::hex, std::hash<std::string>{}(bytes));
}

fs::path entry_for(const fs::path& folder, const std::string& key) {
  return folder / text(prefix, hash_of(key));
}

// Removes the entries that were used longest ago, until the rest fit.
void trim(const fs::path& folder) {
  std::error_code ignored;
  std::multimap<fs::file_time_type, fs::path, std::greater<>> by_use;
  for (fs::directory_iterator file(folder, ignored); file != fs::directory_iterator();
       file.increment(ignored)) {
    if (file->path().filename().string().starts_with(prefix))
      by_use.emplace(file->last_write_time(ignored), file->path());
  }
  std::uintmax_t total = 0;
  for (const auto& [used, path] : by_use) {
    std::error_code gone;
    const std::uintmax_t bytes = fs::file_size(path, gone);
    if (!gone) total += bytes;
    if (total > limit_bytes()) fs::remove(path, ignored);
  }
}

}  // namespace

std::optional<Binary> find_in_cache(const std::string& key) {
  const std::optional<fs::path> folder = private_folder();
  if (!folder) return {};
  const fs::path entry = entry_for(*folder, key);
  std::ifstream file(entry, std::ios::binary);
  std::string checksum;
  std::ostringstream rest;
  if (!std::getline(file, checksum) || !(rest << file.rdbuf()) || hash_of(rest.str()) != checksum)
    return {};

  std::istringstream fields(rest.str());
  std::string field;
  if (!std::getline(fields, field, '\0') || field != key) return {};
  Binary binary;
  while (std::getline(fields, field, '\0') && !field.empty()) binary.symbols.push_back(field);
  binary.code.assign(std::istreambuf_iterator<char>(fields), {});

  std::error_code ignored;
  fs::last_write_time(entry, fs::file_time_type::clock::now(), ignored);
  return binary;
}

// It is written under another name, and renamed when whole. So a reader sees all of it or none.
void add_to_cache(const std::string& key, const Binary& binary) {
  const std::optional<fs::path> folder = private_folder();
  if (!folder) return;
  std::string contents = key + '\0';
  for (const std::string& symbol : binary.symbols) contents += symbol + '\0';
  contents += '\0' + binary.code;
  contents = hash_of(contents) + '\n' + contents;

  const fs::path entry = entry_for(*folder, key);
  std::string draft = entry.string() + ".XXXXXX";
  const int file = mkstemp(draft.data());
  if (file < 0) return;
  const bool is_whole =
      write(file, contents.data(), contents.size()) == static_cast<ssize_t>(contents.size());
  if (close(file) != 0 || !is_whole || rename(draft.c_str(), entry.c_str()) != 0)
    unlink(draft.c_str());
  trim(*folder);
}

}  // namespace strata::c_api
