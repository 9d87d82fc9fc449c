#include "app/jobs/memory/call.h"

#include <algorithm>
#include <utility>

#include "engine/errors.h"
#include "io/read/alphabet.h"

namespace bitmaze {
namespace {

// So little makes one batch, and other threads would only take time to wake.
bool FitsOneBatch(const Given& given) {
  constexpr int64_t kFewCells = 1 << 18;
  constexpr int64_t kFewBytes = 1 << 14;
  if (given.map != nullptr) return given.marks.starts.size() <= 16;
  if (given.texts.size() == 1) return std::ssize(given.texts[0]) < kFewBytes;
  int64_t cells = 0;
  for (const ArrayView& array : given.arrays)
    cells += std::min(ElementCount(array.shape), kFewCells);
  return !given.arrays.empty() && cells < kFewCells;
}

}  // namespace

void Call::Configure(Options own, const std::vector<std::string_view>& only) {
  constexpr int64_t kMostThreads = 4096;
  Options options = SettingsOptions(settings);
  options.push_back(KernelOption(kernel));
  options.push_back(ShardOption(shard, shards));
  options.push_back({"threads", "N", "", [this](std::string_view text) {
                       threads = ParseNumber(text, 0, kMostThreads);
                     }});
  std::erase_if(options, [&](const Option& option) {
    return !only.empty() && std::find(only.begin(), only.end(), option.name) == only.end();
  });
  AppendOptions(options, std::move(own));
  if (inspect) inspect(options);
  ApplyOptions(options, values);
  const Alphabet checked(settings);
  const bool in_memory = !given.texts.empty() || !given.arrays.empty() || given.map != nullptr;
  if (in_memory && (shards > 1 || !settings.queries.empty())) {
    throw UsageError("--shard and --queries are for files, not for mazes in memory");
  }
}

std::unique_ptr<Source> Call::Open(const PipelineOptions& options) const {
  if (given.map != nullptr) return SourceOfQueries(*given.map, given.marks, settings);
  if (!given.texts.empty()) return SourceOfTexts(given.texts, settings);
  if (given.paths.empty()) return SourceOfArrays(given.arrays, given.marks, settings, slow);
  InputSource::Part part = given.part.value_or(InputSource::Part());
  if (shards > 1) part = FindShard(given.paths, settings, shard, shards, options);
  return InputSource::OfPaths(given.paths, settings, part);
}

Statistics Call::Run(Job& job, Sink& sink, bool checks) {
  Statistics statistics;
  watch.Run(!slow && FitsOneBatch(given) ? 1 : threads, checks && given.paths.empty(),
            [&](const PipelineOptions& options) {
              statistics = RunPipeline(*Open(options), job, sink, options);
            });
  return statistics;
}

}  // namespace bitmaze
