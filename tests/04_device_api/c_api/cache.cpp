#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <future>
#include <vector>

#include "handles.hpp"

namespace fs = std::filesystem;

namespace {

// While it lives, the cache is in a new folder.
struct Cache {
  Cache() {
    REQUIRE(mkdtemp(parent.data()) != nullptr);
    folder = fs::path(parent) / "the cache";
    setenv("STRATA_CACHE_DIR", folder.c_str(), 1);
    setenv("STRATA_CACHE_MIB", "1", 1);
  }
  ~Cache() {
    setenv("STRATA_CACHE_MIB", "0", 1);
    fs::remove_all(parent);
  }

  std::vector<fs::path> files() const { return {fs::directory_iterator(folder), {}}; }

  std::string parent = fs::temp_directory_path() / "strata-XXXXXX";
  fs::path folder;
};

std::string cubin_for(
    const std::string& source = "__device__ void f(int& x) { ++x; } // Zero included.",
    int architecture = 90) {
  return cubin_of(built(strata_build_for_each, number(STRATA_INT32),
                        from_source("f", source.c_str()), architecture));
}

// An entry that is built again is a new file.
ino_t identity_of(const fs::path& file) {
  struct stat status{};
  REQUIRE(stat(file.c_str(), &status) == 0);
  return status.st_ino;
}

}  // namespace

TEST_CASE_FIXTURE(Cache, "a second build comes from the cache, which is private") {
  const std::string cubin = cubin_for();
  REQUIRE(files().size() == 1);
  CHECK(fs::status(folder).permissions() == fs::perms::owner_all);
  const ino_t first = identity_of(files()[0]);
  CHECK(cubin_for() == cubin);
  CHECK(identity_of(files()[0]) == first);

  CHECK(cubin_for("__device__ void f(int& x) { --x; }") != cubin);
  CHECK(cubin_for("__device__ void f(int& x) { ++x; } // Zero included.", 80) != cubin);
  CHECK(files().size() == 3);
}

TEST_CASE_FIXTURE(Cache, "an entry that is cut, changed or another key's is built again") {
  const std::string cubin = cubin_for();
  const fs::path entry = files()[0];
  const std::uintmax_t bytes = fs::file_size(entry);

  fs::resize_file(entry, bytes / 2);
  CHECK(cubin_for() == cubin);
  CHECK(fs::file_size(entry) == bytes);

  std::fstream(entry).seekp(static_cast<std::streamoff>(bytes - 100)) << "damage";
  CHECK(cubin_for() == cubin);

  cubin_for("__device__ void f(int& x) { --x; }");
  fs::rename(files()[0] == entry ? files()[1] : files()[0], entry);
  CHECK(cubin_for() == cubin);
}

TEST_CASE_FIXTURE(Cache, "the oldest entries make room, and other files are left") {
  cubin_for();
  const fs::path old = folder / "strata-kernels-old";
  const fs::path other = folder / "notes";
  for (const fs::path& file : {old, other}) {
    std::ofstream(file) << std::string(1 << 20, 'x');
    fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(1));
  }
  cubin_for("__device__ void f(int& x) { --x; }");
  CHECK_FALSE(exists(old));
  CHECK(exists(other));
  CHECK(files().size() == 3);
}

TEST_CASE_FIXTURE(Cache, "a size with a unit is refused, and costs no entry") {
  cubin_for();
  setenv("STRATA_CACHE_MIB", "1G", 1);
  strata_algorithm* algorithm = nullptr;
  CHECK(strata_build_reduce(number(STRATA_INT32), built_in(STRATA_PLUS), 90, &algorithm) !=
        STRATA_OK);
  CHECK(std::string(strata_last_error()).find("STRATA_CACHE_MIB") != std::string::npos);
  CHECK(files().size() == 1);
}

TEST_CASE_FIXTURE(Cache, "a folder that others can write is not used") {
  create_directory(folder);
  permissions(folder, fs::perms::all);
  cubin_for();
  CHECK(files().empty());
}

TEST_CASE_FIXTURE(Cache, "a change in the caller's own header is seen") {
  const std::string header = parent + "/step.h";
  const std::string source =
      "#include \"" + header + "\"\n__device__ void f(int& x) { x += step; }";
  std::ofstream(header) << "constexpr int step = 1;";
  const std::string first = cubin_for(source);
  std::ofstream(header) << "constexpr int step = 2;";
  CHECK(cubin_for(source) != first);

  const Algorithm algorithm =
      built(strata_build_for_each, number(STRATA_INT32), from_source("f", source.c_str()), 90);
  fs::remove(header);
  CHECK(cubin_of(algorithm, 64).starts_with("\177ELF"));
}

TEST_CASE_FIXTURE(Cache, "threads that build the same thing leave one whole entry") {
  std::vector<std::future<std::string>> builds(4);
  std::ranges::generate(builds,
                        [] { return std::async(std::launch::async, [] { return cubin_for(); }); });
  const std::string cubin = cubin_for();
  for (auto& build : builds) CHECK(build.get() == cubin);
  CHECK(files().size() == 1);
}
