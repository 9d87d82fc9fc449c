#include "app/jobs/job_spec.h"

#include <algorithm>
#include <utility>

#include "engine/cat.h"
#include "engine/errors.h"
#include "engine/search/kernel.h"
#include "io/read/alphabet.h"
#include "io/read/record_visitor.h"

namespace bitmaze {

void RequireKernelFits(std::string_view kernel, const Settings& settings, Jobs jobs) {
  const Moves moves = settings.moves.value_or(Moves::kFour);
  const bool has_breaks = settings.breaks.value_or(0) > 0;
  const auto own = [&](Skills skills) {
    return settings.keys ? skills.keys : skills.Under(moves, has_breaks);
  };
  // The rest is no kernel's job under these rules.
  jobs &= own(kEverySkill);
  const Jobs lacking = (jobs == 0 ? kLengthJob : jobs) & ~own(FindKernel(kernel).skills);
  if (lacking == 0) return;
  const char* const rule = settings.keys           ? " with --keys"
                           : has_breaks            ? " with --break"
                           : moves != Moves::kFour ? " with these moves"
                                                   : "";
  throw UsageError(Cat("the kernel ", kernel, " has no job '", NamesOf(lacking & -lacking), "'",
                       rule, "; leave --kernel out, or see `bitmaze kernels`"));
}

Options JobSpec::options() {
  constexpr int64_t kMostThreads = 4096;
  Options all = SettingsOptions(settings);
  all.push_back({"threads", "N", "how many threads work (default: 0, which is every usable core)",
                 [this](std::string_view text) { threads = ParseNumber(text, 0, kMostThreads); }});
  all.push_back(KernelOption(kernel));
  all.push_back(ShardOption(shard, shards));
  return all;
}

void JobSpec::Apply(Options own, const std::vector<std::string_view>& only) {
  AppendOptions(own, only.empty() ? options() : PickOptions(options(), only));
  if (inspect) inspect(own);
  ApplyOptions(own, values);
  Validate();
  watch.AddPaths(inputs.paths);
  if (!settings.queries.empty()) watch.AddPaths({settings.queries});
}

void JobSpec::Validate() const {
  const Alphabet checked(settings);
  if (inputs.in_memory() && (shards > 1 || !settings.queries.empty())) {
    throw UsageError("--shard and --queries are for files, not for mazes in memory");
  }
}

InputSource::Part JobSpec::FindPart(const PipelineOptions& pipeline) const {
  if (inputs.part) return *inputs.part;
  return FindShard(inputs.paths, settings, shard, shards, pipeline, outputs);
}

std::unique_ptr<Source> JobSpec::Open(const InputSource::Part& part) const {
  if (inputs.map != nullptr) return SourceOfQueries(*inputs.map, inputs.marks, settings);
  if (inputs.are_items) return SourceOfItems(inputs.texts, settings);
  if (!inputs.texts.empty()) return SourceOfTexts(inputs.texts, settings);
  if (!inputs.tables.empty()) return SourceOfTables(inputs.tables, settings);
  if (inputs.paths.empty()) return SourceOfArrays(inputs.arrays, inputs.marks, settings, slow);
  return InputSource::OfPaths(inputs.paths, settings, part, outputs);
}

void JobSpec::VisitWhile(const std::function<bool(const Record&)>& visit) {
  watch.Run(1, /*checks=*/true, [&](const PipelineOptions& pipeline) {
    VisitRecordsWhile(*Open(FindPart(pipeline)), pipeline.threads, [&](const Record& record) {
      watch.Check();
      return visit(record);
    });
  });
}

}  // namespace bitmaze
