#include "app/jobs/profile/plugin.h"

#include <dlfcn.h>

#include <algorithm>
#include <filesystem>
#include <new>

#include "absl/strings/ascii.h"
#include "app/jobs/profile/include/bitmaze/plugin.h"
#include "engine/cat.h"
#include "engine/errors.h"

namespace bitmaze {
namespace {

class PluginSearch final : public LegSearch {
 public:
  explicit PluginSearch(const bitmaze_plugin& plugin) : plugin_(plugin) {}

  int64_t Distance(const Grid& grid, Cell from, Cell to, Meter& meter) override {
    const bitmaze_grid view = {grid.words, grid.rows, grid.cols, grid.stride()};
    bitmaze_work work = {};
    const int64_t length = plugin_.distance(&view, {from.row, from.col}, {to.row, to.col}, &work);
    meter.Add({work.rounds, work.cells, work.words});
    if (length == BITMAZE_OUT_OF_MEMORY) throw std::bad_alloc();
    // No route has as many moves as the grid has cells, so nonsense stays a wrong answer.
    return length < BITMAZE_NO_ROUTE ? grid.cells() : std::min(length, INT64_MAX / 2);
  }

 private:
  const bitmaze_plugin& plugin_;
};

bool IsKernelName(std::string_view name) {
  constexpr size_t kLongest = 32;
  return !name.empty() && name.size() <= kLongest && absl::ascii_isalnum(name[0]) &&
         std::ranges::all_of(name,
                             [](char c) { return absl::ascii_isalnum(c) || c == '-' || c == '_'; });
}

}  // namespace

Plugin::Plugin(const std::string& path) {
  // A bare name would be looked for among the system's libraries.
  void* const handle = dlopen(std::filesystem::absolute(path).c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) throw FileError(Cat("cannot load the plugin ", dlerror()));
  library.reset(handle, dlclose);
  const auto* const plugin = static_cast<const bitmaze_plugin*>(dlsym(handle, "bitmaze_kernel"));
  if (plugin == nullptr)
    throw UsageError(Cat(path, " has no symbol bitmaze_kernel; see bitmaze/plugin.h"));
  if (plugin->version != BITMAZE_PLUGIN_VERSION) {
    throw UsageError(Cat(path, " is a plugin of version ", plugin->version,
                         ", and this program takes version ", BITMAZE_PLUGIN_VERSION,
                         "; build it again"));
  }
  if (plugin->distance == nullptr || plugin->name == nullptr || !IsKernelName(plugin->name)) {
    throw UsageError(
        Cat(path,
            ": bitmaze_kernel needs a function, and a name of up to 32 letters, digits, - and _"));
  }
  kernel = {.name = plugin->name};
  make = [plugin] { return std::make_unique<PluginSearch>(*plugin); };
}

}  // namespace bitmaze
