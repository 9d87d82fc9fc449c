#include "app/cli/run.h"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <exception>
#include <filesystem>
#include <future>
#include <optional>
#include <system_error>
#include <thread>
#include <utility>

#include "app/cli/file_options.h"
#include "app/cli/running/file_sink.h"
#include "app/cli/running/interrupts.h"
#include "app/cli/running/output_kinds.h"
#include "app/cli/running/progress_bar.h"
#include "app/cli/running/resumption.h"
#include "app/cli/running/run_files.h"
#include "app/jobs/resume/fingerprint.h"
#include "app/jobs/run.h"
#include "engine/cat.h"
#include "engine/clock.h"
#include "engine/errors.h"
#include "io/read/bytes/bytes.h"
#include "io/read/messages.h"
#include "io/write/extensions.h"
#include "io/write/summary.h"

namespace bitmaze {
namespace {

// Also tells the spec which files a walk passes over.
RunFiles FilesOfRun(JobSpec& spec, const RowJob::Description& job, const FileOptions& options) {
  RequireExtension(options.stats, {".json", ".csv"}, "--stats writes .json or .csv");
  std::vector<std::string> inputs = spec.inputs.paths;
  inputs.insert(inputs.end(), job.other_inputs.begin(), job.other_inputs.end());
  std::vector<PlannedOutput> outputs = {
      {options.output, [&](std::string_view head) { return StartsAsRows(head, job.headings); }}};
  for (const std::string& path : job.side_paths) {
    const bool is_label = !job.side_folder.empty() && path.starts_with(job.side_folder);
    outputs.push_back(
        {path, is_label ? StartsAsLabels : StartsAsDistances, /*passes_for_mazes=*/is_label});
  }
  if (!options.stats.empty()) outputs.push_back({options.stats, StartsAsStats});
  RunFiles files = CheckRunFiles(std::move(inputs), spec.settings, outputs, options.force);
  spec.outputs.insert(spec.outputs.end(), files.outputs.begin(), files.outputs.end());
  if (!options.output.empty()) spec.outputs.push_back(CheckpointFile(options.output).path());
  return files;
}

// The pipeline runs on the calling thread. A second thread draws the progress and keeps the
// checkpoint, so that no stage waits for the disk, and it ends a run that is slow to stop.
class FileRun : public Destination {
 public:
  FileRun(JobSpec& spec, RowJob& job, const FileOptions& options)
      : spec_(spec),
        job_(job),
        options_(options),
        files_(FilesOfRun(spec, job.description(), options)),
        format_(job.description().headings, options.output, options.rows),
        input_stamps_(files_.inputs),
        resumption_(spec, job.description(), options, files_.inputs),
        sink_(options.output, format_.Header(), job, bar_),
        threads_(spec.threads > 0 ? static_cast<int>(spec.threads) : UsableCores()) {
    if (!options.stats.empty()) stats_.emplace(options.stats);
    // Rows that scroll by are progress enough, and a bar would be mixed into them.
    shows_progress_ = !options_.quiet && isatty(STDERR_FILENO) != 0 &&
                      (files_.outputs.front() != "/dev/stdout" || isatty(STDOUT_FILENO) == 0);
    if (shows_progress_ && !spec.has_queries()) expected_bytes_ = ExpectedBytes(spec.inputs.paths);
  }

  // Returns the exit code.
  int RunToTheEnd() {
    Remarks remarks;
    try {
      remarks = Run(spec_, job_, *this, {.threads = threads_});
      input_stamps_.RequireUnchanged();
    } catch (const InputChanged&) {
      Discard();
      throw;
    }
    KeepingWorkOnFailure([&] {
      sink_.Finish();
      if (options_.resume) SyncOutputs();
    });
    Tell(remarks.text);
    const Statistics totals = Report(true);
    RequireAMaze(totals);
    if (stats_) stats_->Close();
    sink_.Close();
    resumption_.Remove();
    const int64_t unanswered = totals.count(Status::kInvalid) + totals.count(Status::kLimit);
    return remarks.failed || unanswered + totals.failures > 0 ? kExitSomeFailed : kExitAnswered;
  }

 private:
  static constexpr auto kTickEvery = std::chrono::milliseconds(100);
  static constexpr int64_t kCheckpointEveryNs = 400'000'000;
  static constexpr int64_t kTimeToStopNs = 500'000'000;

  std::unique_ptr<RowWriter> NewWriter() const override { return format_.NewWriter(); }

  std::optional<InputSource::Part> Resume() override {
    std::optional<Checkpoint> saved = resumption_.Load();
    if (!saved) return std::nullopt;
    start_ = *std::move(saved);
    // The rows go on in the format that they began in, and 0.1.0 wrote CSV under any name.
    const TextRows csv(job_.description().headings, "", {.raw_text = options_.rows.raw_text});
    if (OpenFile(PartialPathOf(options_.output))->ReadHead(csv.Header().size()) == csv.Header()) {
      format_ = csv;
    }
    saved_ordinal_ = start_.position.ordinal;
    spec_.corrupt_streams.Restore(start_.corrupt_streams);
    if (job_.side() != nullptr) job_.side()->RestoreState(start_.side_state);
    if (!options_.quiet) {
      Tell(Cat("resuming after ", GroupedDigits(start_.statistics.records()), " mazes\n"));
    }
    return {{.from = start_.position,
             .first = start_.first,
             .end = start_.end,
             .counted_a_maze = spec_.shards > 1}};
  }

  void Fill(const InputSource::Part& part, Source& source, Job& job,
            const PipelineOptions& pipeline) override {
    if (saved_ordinal_ < 0) start_ = {.position = part.from, .first = part.first, .end = part.end};
    counted_a_maze_ = part.counted_a_maze;
    sink_.StartAt(start_);
    source_ = &static_cast<const InputSource&>(source);
    CatchInterrupts();
    KeepingWorkOnFailure([&] {
      RunPipelineWithTicker(source, job, {.threads = pipeline.threads, .stop = &StopFlag()});
      if (WasInterrupted()) EndInterrupted();
    });
    last_report_ = std::exchange(source_, nullptr)->report();
  }

  bool Withdraw() override {
    resumption_.Remove();
    saved_ordinal_ = -1;
    return sink_.Withdraw();
  }

  void RunPipelineWithTicker(Source& source, Job& job, const PipelineOptions& pipeline) {
    try {
      std::jthread ticker;
      std::promise<void> running;  // Its end wakes the ticker, which is then joined.
      ticker = std::jthread([this, ended = running.get_future()] {
        while (ended.wait_for(kTickEvery) == std::future_status::timeout) Tick();
      });
      RunPipeline(source, job, sink_, pipeline);
    } catch (...) {
      bar_.Replace("");
      if (WasInterrupted()) EndInterrupted();
      throw;
    }
    bar_.Replace("");
    if (tick_failure_) std::rethrow_exception(tick_failure_);
  }

  void Tick() {
    if (tick_failure_) return;
    const int64_t now = NowNs();
    try {
      if (WasInterrupted()) {
        // A hard maze can hold a stage for any length of time.
        if (interrupted_ns_ == 0) interrupted_ns_ = now;
        if (now - interrupted_ns_ >= kTimeToStopNs) EndInterrupted();
        return;
      }
      if (shows_progress_) DrawProgress();
      if (options_.resume && now - saved_ns_ >= kCheckpointEveryNs && SaveCheckpoint()) {
        saved_ns_ = now;
      }
    } catch (...) {
      tick_failure_ = std::current_exception();
      StopFlag() = true;
    }
  }

  void DrawProgress() {
    const Checkpoint state = sink_.Reached();
    const int64_t records = state.statistics.records();
    const bool by_records = state.end != INT64_MAX;
    const int64_t done = by_records ? records : state.statistics.bytes;
    const int64_t all = by_records ? state.end - state.first : expected_bytes_;
    std::optional<double> share;
    if (all > 0) share = static_cast<double>(done) / static_cast<double>(all);
    bar_.Draw(records, WallNs(), share);
  }

  int64_t WallNs() const { return start_.wall_ns + NowNs() - began_ns_; }

  // With the formats of earlier attempts.
  InputSource::Report ReadSoFar() const {
    InputSource::Report report = source_ != nullptr ? source_->report() : last_report_;
    std::erase_if(report.formats, [&](const std::string& format) {
      return std::ranges::count(start_.formats, format) > 0;
    });
    report.formats.insert(report.formats.begin(), start_.formats.begin(), start_.formats.end());
    return report;
  }

  // The system reports a lost write once: a second try would succeed, and prove nothing.
  void SyncOutputs() {
    if (!outputs_are_sound_) throw FileError("an output has lost data");
    outputs_are_sound_ = false;
    sink_.Sync();
    outputs_are_sound_ = true;
  }

  // False if nothing has been done since the last one.
  bool SaveCheckpoint() {
    Checkpoint state = sink_.Reached();
    if (state.rows.size == 0 || state.position.ordinal == saved_ordinal_) return false;
    state.formats = ReadSoFar().formats;
    state.wall_ns = WallNs();
    state.corrupt_streams = spec_.corrupt_streams.state();
    SyncOutputs();
    resumption_.Save(state);
    sink_.KeepPartial(true);
    saved_ordinal_ = state.position.ordinal;
    return true;
  }

  // For a run that ends early. Returns whether it leaves a checkpoint.
  bool KeepWhatIsDone() {
    try {
      if (resumption_.possible()) SaveCheckpoint();
    } catch (const FileError& error) {
      Tell(Cat("bitmaze: ", Printable(error.what()), "\n"));
    }
    return saved_ordinal_ >= 0;
  }

  void KeepingWorkOnFailure(const std::function<void()>& work) {
    try {
      work();
    } catch (const InputChanged&) {
      throw;
    } catch (const FileError& error) {
      if (KeepWhatIsDone()) throw FileError(Cat(error.what(), ". ", HowToGoOn()));
      throw;
    }
  }

  // For rows that no later attempt can use.
  void Discard() {
    resumption_.Remove();
    sink_.KeepPartial(false);
  }

  std::string_view HowToGoOn() const {
    if (saved_ordinal_ < 0) {
      return "A run on files that is given -o FILE --resume can go on after an interrupt.";
    }
    return options_.resume ? "To go on, run the same command again."
                           : "To go on, run the same command with --resume.";
  }

  [[noreturn]] void EndInterrupted() {
    bar_.Replace("");
    try {
      sink_.Finish();
    } catch (const PipeClosed&) {
      // The same signal has ended the reader.
    }
    KeepWhatIsDone();
    Report(false);
    const std::string partial = PartialPathOf(options_.output);
    Tell(Cat("bitmaze: interrupted; ",
             partial.empty() ? "the output is incomplete" : "the rows so far are in ",
             Printable(partial), ". ", HowToGoOn(), "\n"));
    DieOfInterrupt();
  }

  // An input with no sound maze is most often a failed step before this one, such as an empty pipe.
  // It replaces no file, and makes a new one only if it had something like a maze.
  void RequireAMaze(const Statistics& totals) {
    if (counted_a_maze_ || totals.records() > totals.count(Status::kInvalid)) return;
    std::vector<std::string> paths = job_.description().side_paths;
    paths.insert(paths.begin(), {options_.output, options_.stats});
    for (const std::string& path : paths) {
      if (PartialPathOf(path).empty()) continue;
      std::error_code error;
      const bool has_earlier = std::filesystem::file_size(path, error) > 0 && !error;
      if (sink_.saw_maze() && !has_earlier) continue;
      Discard();
      throw FileError(Cat("no maze could be read, so ", path,
                          has_earlier ? " stays as it was" : " is not written"));
    }
  }

  Statistics Report(bool finished) {
    const RowJob::Description& job = job_.description();
    const InputSource::Report read = ReadSoFar();
    const RunSummary summary = {.command = job.command,
                                .statistics = sink_.Reached().statistics,
                                .tally_names = job.tally_names,
                                .tallies_are_shares = job.tallies_are_shares,
                                .formats = read.formats,
                                .graded_field = job.graded_field,
                                .skipped_files = read.skipped_files,
                                .wall_ns = WallNs(),
                                .threads = threads_,
                                .finished = finished};
    if (!options_.quiet) Tell(SummaryText(summary));
    if (stats_) {
      stats_->Write(ExtensionOf(options_.stats) == ".csv" ? StatsCsv(summary) : StatsJson(summary));
    }
    return summary.statistics;
  }

  const int64_t began_ns_ = NowNs();
  JobSpec& spec_;
  RowJob& job_;
  const FileOptions& options_;
  const RunFiles files_;
  TextRows format_;
  const InputStamps input_stamps_;
  const Resumption resumption_;
  ProgressBar bar_;
  FileSink sink_;
  std::optional<OutputFile> stats_;
  const int threads_;
  bool shows_progress_ = false;
  int64_t expected_bytes_ = 0;

  Checkpoint start_;
  bool counted_a_maze_ = false;
  const InputSource* source_ = nullptr;  // During a pass.
  InputSource::Report last_report_;

  // While the pipeline runs, only the second thread uses these.
  int64_t saved_ordinal_ = -1;
  int64_t saved_ns_ = 0;
  int64_t interrupted_ns_ = 0;
  bool outputs_are_sound_ = true;
  std::exception_ptr tick_failure_;
};

}  // namespace

Command RowCommand(Command command, std::shared_ptr<RowJob> job) {
  struct State {
    JobSpec spec;
    FileOptions files;
  };
  const auto state = std::make_shared<State>();
  Options options = job->AllOptions();
  AppendOptions(options, std::move(command.options));
  AppendOptions(options, state->spec.options());
  AppendOptions(options, state->files.options(Cat("write the rows here: ", TextRows::Extensions(),
                                                  " (default: stdout)")));
  command.options = std::move(options);
  command.run = [state, job = std::move(job)](const Invocation& invocation) {
    JobSpec& spec = state->spec;
    spec.inputs.paths = invocation.operands;
    spec.values = invocation.values;
    spec.Validate();
    // --keep may read the inputs at once, and must not take an earlier output for one of them.
    const std::string& output = state->files.output;
    spec.outputs = {output.empty() || output == "-" ? "/dev/stdout" : output, state->files.stats};
    job->SetUp(spec);
    return FileRun(spec, *job, state->files).RunToTheEnd();
  };
  return command;
}

}  // namespace bitmaze
