#include "app/jobs/generate/generated_source.h"

#include <algorithm>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "engine/lending_pool.h"
#include "io/read/record_visitor.h"

namespace bitmaze {
namespace {

// Half a hash is enough: if two mazes share it by chance, that only costs another attempt.
using HashSet = absl::flat_hash_set<uint64_t>;

struct BatchHashes : Attachment {
  std::vector<uint64_t> items;
};

std::vector<uint64_t>& HashesIn(std::unique_ptr<Attachment>& attachment) {
  if (attachment == nullptr) attachment = std::make_unique<BatchHashes>();
  return static_cast<BatchHashes&>(*attachment).items;
}

HashKind SamenessIn(const DatasetPlan& plan) { return plan.unique.value_or(kSymmetricWallsHash); }

// Small enough that the text of a batch of ordinary mazes never has to pause. A filter can make a
// maze far slower, so smaller batches share the work better.
int64_t GeneratedPerBatch(const MazeRecipe& recipe) {
  const Grid largest = recipe.largest();
  const int64_t most = recipe.needs_route() || recipe.unsolvable ? 128 : 1024;
  return std::clamp<int64_t>(int64_t{Worker::kPauseBytes} / 2 / largest.rows / (largest.cols + 3),
                             1, most);
}

class ExclusionWorker : public Worker {
 public:
  explicit ExclusionWorker(HashKind kind) : kind_(kind) {}

  bool Process(Batch& batch) override {
    std::vector<uint64_t>& hashes = HashesIn(batch.job_state);
    hashes.clear();
    for (const Record& record : batch.records) {
      if (record.refusal != Refusal::kNone) {
        const std::string complaint = ComplaintAbout(record, record.error);
        throw UsageError(Cat("--exclude: ", absl::StripTrailingAsciiWhitespace(complaint)));
      }
      hashes.push_back(hasher_.Hash(record.grid, record.query, kind_).low);
      // Nobody has said which digit is the wall, so neither reading may come out.
      if (record.wall_digit_assumed && !kind_.with_marks) {
        hashes.push_back(hasher_.Hash(Inverse(record.grid), {}, kind_).low);
      }
    }
    return true;
  }

 private:
  Grid Inverse(const Grid& grid) {
    inverse_.resize(grid.word_count());
    for (int64_t word = 0; word < grid.word_count(); ++word) {
      const int64_t cols_left = grid.cols - word % grid.stride() * 64;
      inverse_[word] = ~grid.words[word] & LowBits(std::min<int64_t>(cols_left, 64));
    }
    return {inverse_.data(), grid.rows, grid.cols};
  }

  HashKind kind_;
  MazeHasher hasher_;
  std::vector<uint64_t> inverse_;
};

class ExclusionJob : public Job, public Sink {
 public:
  ExclusionJob(HashKind kind, HashSet& excluded) : kind_(kind), excluded_(excluded) {}

  std::unique_ptr<Worker> NewWorker() override { return std::make_unique<ExclusionWorker>(kind_); }
  void Commit(Batch& batch, bool /*whole*/) override {
    for (const uint64_t hash : HashesIn(batch.job_state)) excluded_.insert(hash);
  }

 private:
  HashKind kind_;
  HashSet& excluded_;
};

}  // namespace

struct GeneratedSource::Maker {
  explicit Maker(const DatasetPlan& plan) : generator(plan.recipe), kind(SamenessIn(plan)) {}

  uint64_t Hash(const Record& record) { return hasher.Hash(record.grid, record.query, kind).low; }

  MazeGenerator generator;
  HashKind kind;
  MazeHasher hasher;
};

struct GeneratedSource::State {
  explicit State(const DatasetPlan& plan) : in_order(plan) {}

  LendingPool<Maker> makers;
  Maker in_order;  // For Settle.
  HashSet excluded;
  HashSet seen;
};

GeneratedSource::GeneratedSource(const DatasetPlan& plan, Watch& watch)
    : RangeSource(plan.count, GeneratedPerBatch(plan.recipe)),
      plan_(plan),
      watch_(watch),
      state_(std::make_unique<State>(plan)) {}

GeneratedSource::~GeneratedSource() = default;

void GeneratedSource::Exclude(JobSpec& spec) {
  const HashKind kind = SamenessIn(plan_);
  if (!kind.with_marks) {
    spec.settings.is_map = true;
    spec.settings.needs_lever = false;
  }
  ExclusionJob job(kind, state_->excluded);
  spec.watch.Run(spec.threads, false, [&](const PipelineOptions& pipeline) {
    RunPipeline(*spec.Open({}), job, job, pipeline);
  });
}

Record GeneratedSource::Make(Maker& maker, int64_t index, Arena& arena, const Novelty& novelty) {
  watch_.Check();
  try {
    return maker.generator.Make(index, arena, novelty);
  } catch (const UsageError& error) {
    failed_at_ = std::min<int64_t>(failed_at_, index);
    if (index == 0) throw;
    throw UsageError(Cat(error.what(), " (after the first ", index, index == 1 ? " maze" : " mazes",
                         " of ", plan_.count, ")"));
  }
}

void GeneratedSource::Load(Batch& batch) {
  Maker& maker = *state_->makers.Take([&] { return std::make_unique<Maker>(plan_); });
  uint64_t hash = 0;
  Novelty novelty = {"--exclude"};
  if (plan_.unique || !state_->excluded.empty()) {
    novelty.is_new = [&](const Record& record) {
      hash = maker.Hash(record);
      return !state_->excluded.contains(hash);
    };
  }
  std::vector<uint64_t>& hashes = HashesIn(batch.source_state);
  hashes.clear();
  for (int64_t index = batch.first_ordinal; index < batch.end.ordinal; ++index) {
    if (index > failed_at_) break;
    batch.records.push_back(Make(maker, index, batch.arena, novelty));
    if (plan_.unique) hashes.push_back(hash);
  }
  state_->makers.Give(&maker);
}

bool GeneratedSource::Settle(Batch& batch) {
  State& state = *state_;
  const Novelty novelty = {"--unique", [&](const Record& record) {
                             const uint64_t hash = state.in_order.Hash(record);
                             return !state.excluded.contains(hash) &&
                                    state.seen.insert(hash).second;
                           }};
  const std::vector<uint64_t>& hashes = HashesIn(batch.source_state);
  for (size_t i = 0; i < hashes.size(); ++i) {
    if (state.seen.insert(hashes[i]).second) continue;
    batch.records[i] = Make(state.in_order, batch.records[i].index, batch.arena, novelty);
  }
  made_ = batch.end.ordinal;
  return true;
}

int GeneratedSource::ThreadsWithinMemory(int64_t asked) const {
  constexpr int64_t kWordsInHand = int64_t{1} << 26;
  const MazeRecipe& recipe = plan_.recipe;
  const bool has_field = recipe.farthest_ends || recipe.bins > 0;
  const int64_t words =
      recipe.largest().word_count() + (has_field ? recipe.largest().cells() / 8 : 0);
  const int64_t most = std::min(kWordsInHand / words, plan_.count);
  return static_cast<int>(std::clamp<int64_t>(most, 1, asked > 0 ? asked : UsableCores()));
}

}  // namespace bitmaze
