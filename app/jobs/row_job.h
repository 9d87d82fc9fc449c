#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "app/jobs/job_spec.h"
#include "app/jobs/kept_fields.h"
#include "engine/answers/solver.h"
#include "engine/pipeline.h"
#include "io/formats/answers/answer_file.h"
#include "io/write/row_writer.h"
#include "io/write/side_output.h"

namespace bitmaze {

// What a command that turns mazes into rows does. It knows neither where the mazes come from, nor
// the format of its rows. An object serves one run.
class RowJob {
 public:
  struct Description {
    std::string_view command;
    std::vector<Heading> headings;
    std::vector<std::string_view> tally_names;  // Of its Statistics::tallies.
    bool tallies_are_shares = false;            // Each record has exactly one.
    std::vector<std::string> other_inputs;      // Files that it reads beside the mazes.
    std::string graded_field;                   // For the summary, if an option names it.
    std::vector<std::string> side_paths;        // Of its further outputs.
    std::string side_folder;                    // To be made for those, if it is named.
  };

  virtual ~RowJob() = default;

  // Callers use these two. They add --keep, which every such job has, to the two below.
  Options AllOptions();
  void SetUp(JobSpec& spec);
  KeptFields& kept() { return kept_; }

  // The job's own options. They write to this object.
  virtual Options options() = 0;
  // Called once the options are applied. It fills in the description, keeps a reference to `spec`,
  // and may tell the reader there what else to look for. Throws UsageError.
  virtual void Configure(JobSpec& spec) = 0;
  const Description& description() const { return description_; }

  // Called before each pass over the inputs; it forgets the pass before. Throws FileError.
  virtual void Begin() {}
  virtual SideOutput* side() { return nullptr; }
  // These three are as in Job.
  virtual std::unique_ptr<Worker> NewWorker(std::unique_ptr<RowWriter> writer) = 0;
  virtual bool NeedsPrepare() const { return false; }
  virtual void Prepare(Batch& /*batch*/) {}

  // Whether Finish needs Prepare to have seen every record, also those from before a resume.
  virtual bool NeedsEveryRecord() const { return false; }
  // Called after the last row; `reached_end` is false in all but the last shard.
  virtual Remarks Finish(bool /*reached_end*/) { return {}; }

 protected:
  Description description_;

 private:
  KeptFields kept_;
};

// --path-as.
Option PathFormOption(bool& as_cells);

// Fills the batch's results, and counts the time. With `fields`, as the Solver takes them, it
// solves only as many records, from `begin` on.
void SolveBatch(Solver& solver, JobSpec& spec, Batch& batch, size_t begin = 0,
                std::span<int32_t* const> fields = {});

}  // namespace bitmaze
