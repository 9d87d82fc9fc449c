// Mazes that are already in memory, as sources for the pipeline.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "engine/pipeline.h"
#include "io/formats/numpy/array_view.h"
#include "io/read/bytes/bytes.h"
#include "io/read/settings.h"

namespace bitmaze {

// The `source` column of all of them.
inline constexpr std::string_view kMemoryName = "<memory>";

// Hands out ranges of numbers, from Batch::first_ordinal to Batch::end, and loads nothing.
class RangeSource : public Source {
 public:
  RangeSource(int64_t count, int64_t per_batch) : count_(count), per_batch_(per_batch) {}

  bool Claim(Batch& batch) final;
  void Load(Batch& /*batch*/) override {}
  bool Settle(Batch& /*batch*/) override { return true; }

 protected:
  virtual int64_t BatchSize(int64_t /*first*/) const { return per_batch_; }

  int64_t count_;

 private:
  int64_t per_batch_;
  int64_t next_ = 0;
};

// How many mazes of this size make a batch.
int64_t MazesPerBatch(int64_t cells);

// Marks that come apart from their grids. Each span is empty, or has one start, one goal, or as
// many levers for each maze. The ends stand in for --from and --to.
struct LooseMarks {
  std::span<const Cell> starts;
  std::span<const Cell> goals;
  std::span<const Cell> levers;
};

// Each array is a maze or a stack, and is read in place. Throws UsageError if there is only one and
// it cannot hold mazes; among several, that is an `invalid` row.
std::unique_ptr<Source> SourceOfArrays(std::vector<ArrayView> arrays, const LooseMarks& marks,
                                       const Settings& settings, bool one_a_batch);

// Each text is what a file would hold. They must outlive the source.
std::unique_ptr<Source> SourceOfTexts(std::vector<std::string_view> texts,
                                      const Settings& settings);

// The same, but each is one maze and gives one record.
std::unique_ptr<Source> SourceOfItems(std::span<const std::string_view> texts,
                                      const Settings& settings);

// Gives a stream of its rows, as a TableReader does.
using TableInMemory = std::function<std::shared_ptr<Bytes>(const Settings&)>;
std::unique_ptr<Source> SourceOfTables(std::vector<TableInMemory> tables, const Settings& settings);

// One query for each start and goal, on the grid of a record that outlives the source.
std::unique_ptr<Source> SourceOfQueries(const Record& map, const LooseMarks& marks,
                                        const Settings& settings);

}  // namespace bitmaze
