// Shards are even in records, whatever the format, so finding one takes a pass that counts them.
#include <algorithm>
#include <utility>

#include "io/read/corrupt_streams.h"
#include "io/read/input_source.h"
#include "io/read/pipes.h"

namespace bitmaze {
namespace {

using HeldPipes = std::vector<std::shared_ptr<const Document>>;

// Counts records, and keeps a bounded number of evenly spread places to start from.
class RecordCounter : public Job, public Sink {
 public:
  std::unique_ptr<Worker> NewWorker() override { return std::make_unique<IdleWorker>(); }

  void Commit(Batch& batch, bool /*whole*/) override {
    constexpr size_t kMostMarks = 8192;
    records_ = batch.end.ordinal;
    has_maze_ =
        has_maze_ || std::ranges::count(batch.records, Refusal::kNone, &Record::refusal) > 0;
    if (++batches_ % spacing_ != 0) return;
    marks_.push_back(batch.end);
    if (marks_.size() < kMostMarks) return;
    for (size_t i = 1; i < kMostMarks / 2; ++i) marks_[i] = std::move(marks_[2 * i]);
    marks_.resize(kMostMarks / 2);
    spacing_ *= 2;
  }

  InputSource::Part PartOf(int64_t shard, int64_t shards, const HeldPipes& pipes) const {
    __extension__ using Wide = __int128;
    const auto first = static_cast<int64_t>(Wide{records_} * shard / shards);
    const auto end = static_cast<int64_t>(Wide{records_} * (shard + 1) / shards);
    const auto after = std::ranges::upper_bound(marks_, first, {}, &Position::ordinal);
    return {*(after - 1), first, end, pipes, has_maze_};
  }

 private:
  std::vector<Position> marks_ = {Position()};
  int64_t records_ = 0;
  int64_t batches_ = 0;
  int64_t spacing_ = 1;
  bool has_maze_ = false;
};

HeldPipes CountRecords(const std::vector<std::string>& inputs, const Settings& settings,
                       const PipelineOptions& options, const std::vector<std::string>& outputs,
                       RecordCounter& counter) {
  HeldPipes pipes = {HoldPipe(settings.queries)};
  for (const std::string& input : inputs) {
    if (std::shared_ptr<const Document> copy = HoldPipe(input)) pipes.push_back(std::move(copy));
  }
  do {
    counter = {};
    RunPipeline(*InputSource::OfPaths(inputs, settings, {}, outputs), counter, counter, options);
  } while (settings.corrupt_streams != nullptr &&
           !settings.corrupt_streams->WithdrawNoted().empty());
  return pipes;
}

}  // namespace

std::vector<InputSource::Part> FindShards(const std::vector<std::string>& inputs,
                                          const Settings& settings, int64_t shards,
                                          const PipelineOptions& options) {
  RecordCounter counter;
  const HeldPipes pipes = CountRecords(inputs, settings, options, {}, counter);
  std::vector<InputSource::Part> parts;
  parts.reserve(shards);
  for (int64_t shard = 0; shard < shards; ++shard)
    parts.push_back(counter.PartOf(shard, shards, pipes));
  return parts;
}

InputSource::Part FindShard(const std::vector<std::string>& inputs, const Settings& settings,
                            int64_t shard, int64_t shards, const PipelineOptions& options,
                            const std::vector<std::string>& outputs) {
  if (shards == 1) return {};
  RecordCounter counter;
  const HeldPipes pipes = CountRecords(inputs, settings, options, outputs, counter);
  return counter.PartOf(shard, shards, pipes);
}

}  // namespace bitmaze
