#include "app/cli/run.h"

#include <unistd.h>

#include <algorithm>
#include <exception>
#include <memory>
#include <optional>

#include "absl/strings/match.h"
#include "app/cli/running/file_sink.h"
#include "app/cli/running/interrupts.h"
#include "app/cli/running/progress_bar.h"
#include "app/cli/running/replay.h"
#include "app/cli/running/resumption.h"
#include "app/cli/running/run_files.h"
#include "app/cli/running/ticker.h"
#include "app/cli/threads.h"
#include "engine/cat.h"
#include "engine/clock.h"
#include "engine/errors.h"
#include "io/read/input_source.h"
#include "io/read/messages.h"
#include "io/write/summary.h"

namespace bitmaze {
namespace {

// The pipeline runs on the calling thread. A second thread draws the progress and keeps the
// checkpoint, so that no stage waits for the disk, and it ends a run that is slow to stop.
class Session {
 public:
  Session(const Invocation& invocation, const RunOptions& options, const RunPlan& plan)
      : inputs_(invocation.operands),
        options_(options),
        plan_(plan),
        files_(CheckRunFiles(invocation, options, plan)),
        resumption_(invocation, options, plan, files_.inputs, files_.outputs),
        pipeline_(
            {.threads = options.threads > 0 ? static_cast<int>(options.threads) : UsableCores()}) {}

  int Run() {
    Prepare();
    try {
      Pump();
      if (WasInterrupted()) EndInterrupted();
      sink_->Finish();
      if (options_.resume) SyncOutputs();
    } catch (const FileError& error) {
      if (KeepWhatIsDone()) throw FileError(Cat(error.what(), ". ", HowToGoOn()));
      throw;
    }
    sink_->Close();
    const bool failed = plan_.finish && plan_.finish(options_.shard == options_.shards - 1);
    const Statistics totals = Report(true);
    resumption_.Remove();
    const int64_t unanswered = totals.count(Status::kInvalid) + totals.count(Status::kLimit);
    return failed || unanswered + totals.failures > 0 ? kExitSomeFailed : kExitAnswered;
  }

 private:
  static constexpr int64_t kCheckpointEveryNs = 400'000'000;
  static constexpr int64_t kTimeToStopNs = 500'000'000;

  void Prepare() {
    InputSource::Part part;
    if (std::optional<Checkpoint> saved = resumption_.Load()) {
      start_ = *std::move(saved);
      saved_ordinal_ = start_.position.ordinal;
      part = {start_.position, std::max(start_.first, start_.position.ordinal), start_.end};
      if (plan_.side != nullptr) plan_.side->RestoreState(start_.side_state);
      if (!options_.quiet) {
        Tell(Cat("resuming after ", GroupedDigits(start_.statistics.records()), " mazes\n"));
      }
      if (plan_.finish && plan_.job->NeedsPrepare()) {
        const InputSource::Part done = {.first = start_.first,
                                        .end = std::min(part.first, part.end)};
        ReplayPrepare(*InputSource::OfPaths(inputs_, options_.settings, done, files_.outputs),
                      *plan_.job, pipeline_);
      }
    } else {
      part = FindShard(inputs_, options_.settings, options_.shard, options_.shards, pipeline_,
                       files_.outputs);
      start_ = {.position = part.from, .first = part.first, .end = part.end};
    }
    source_ = InputSource::OfPaths(inputs_, options_.settings, part, files_.outputs);
    sink_.emplace(options_.output, plan_, start_, bar_);
    // Rows that scroll by are progress enough, and a bar would be mixed into them.
    shows_progress_ = !options_.quiet && isatty(STDERR_FILENO) != 0 &&
                      (files_.outputs.front() != "/dev/stdout" || isatty(STDOUT_FILENO) == 0);
    if (shows_progress_ && options_.settings.queries.empty())
      expected_bytes_ = ExpectedBytes(inputs_);
  }

  void Pump() {
    CatchInterrupts();
    pipeline_.stop = &StopFlag();
    try {
      const Ticker ticker([this] { Tick(); });
      RunPipeline(*source_, *plan_.job, *sink_, pipeline_);
    } catch (const PipeClosed&) {
      bar_.Replace("");
      if (WasInterrupted()) DieOfInterrupt();
      throw;
    } catch (...) {
      bar_.Replace("");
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
    const Checkpoint state = sink_->Reached();
    const int64_t records = state.statistics.records();
    const bool by_records = state.end != INT64_MAX;
    const int64_t done = by_records ? records : state.statistics.bytes;
    const int64_t all = by_records ? state.end - state.first : expected_bytes_;
    std::optional<double> share;
    if (all > 0) share = static_cast<double>(done) / static_cast<double>(all);
    bar_.Draw(records, WallNs(), share);
  }

  int64_t WallNs() const { return start_.wall_ns + NowNs() - began_ns_; }

  std::vector<std::string> FormatsSoFar() const {
    std::vector<std::string> formats = start_.formats;
    for (const std::string& format : source_->report().formats) {
      if (std::count(formats.begin(), formats.end(), format) == 0) formats.push_back(format);
    }
    return formats;
  }

  // The system reports a lost write once: a second try would succeed, and prove nothing.
  void SyncOutputs() {
    if (!outputs_are_sound_) throw FileError("an output has lost data");
    outputs_are_sound_ = false;
    sink_->Sync();
    outputs_are_sound_ = true;
  }

  // False if nothing has been done since the last one.
  bool SaveCheckpoint() {
    Checkpoint state = sink_->Reached();
    if (state.rows.size == 0 || state.position.ordinal == saved_ordinal_) return false;
    state.formats = FormatsSoFar();
    state.wall_ns = WallNs();
    SyncOutputs();
    resumption_.Save(state);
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

  std::string_view HowToGoOn() const {
    if (options_.resume) return "To go on, run the same command again.";
    if (saved_ordinal_ >= 0) return "To go on, run the same command with --resume.";
    return "A run on files that is given -o FILE --resume can go on after an interrupt.";
  }

  [[noreturn]] void EndInterrupted() {
    bar_.Replace("");
    sink_->Finish();
    KeepWhatIsDone();
    sink_->Close();
    Report(false);
    Tell(Cat("bitmaze: interrupted; the output is incomplete. ", HowToGoOn(), "\n"));
    DieOfInterrupt();
  }

  Statistics Report(bool finished) const {
    const RunSummary summary = {.command = plan_.command,
                                .statistics = sink_->Reached().statistics,
                                .tally_names = plan_.tally_names,
                                .tallies_are_shares = plan_.tallies_are_shares,
                                .formats = FormatsSoFar(),
                                .skipped_files = source_->report().skipped_files,
                                .wall_ns = WallNs(),
                                .threads = pipeline_.threads,
                                .finished = finished};
    if (!options_.quiet) Tell(SummaryText(summary));
    if (!options_.stats.empty()) {
      OutputFile file(options_.stats);
      const bool as_csv = absl::EndsWithIgnoreCase(options_.stats, ".csv");
      file.Write(as_csv ? StatsCsv(summary) : StatsJson(summary));
      file.Close();
    }
    return summary.statistics;
  }

  const int64_t began_ns_ = NowNs();
  const std::vector<std::string>& inputs_;
  const RunOptions& options_;
  const RunPlan& plan_;
  const RunFiles files_;
  const Resumption resumption_;
  PipelineOptions pipeline_;

  Checkpoint start_;
  std::unique_ptr<InputSource> source_;
  ProgressBar bar_;
  std::optional<FileSink> sink_;
  bool shows_progress_ = false;
  int64_t expected_bytes_ = 0;

  // While the pipeline runs, only the second thread uses these.
  int64_t saved_ordinal_ = -1;
  int64_t saved_ns_ = 0;
  int64_t interrupted_ns_ = 0;
  bool outputs_are_sound_ = true;
  std::exception_ptr tick_failure_;
};

}  // namespace

Options CommonOptions(RunOptions& options) {
  Options all = SettingsOptions(options.settings);
  Option output =
      TextOption("output", "FILE", "write the CSV here (default: stdout)", options.output);
  output.letter = 'o';
  Option quiet = FlagOption("quiet", "print only errors on stderr", options.quiet);
  quiet.letter = 'q';
  AppendOptions(
      all,
      {std::move(output),
       TextOption("stats", "FILE", "write the summary as JSON, or as CSV if FILE ends in .csv",
                  options.stats),
       std::move(quiet),
       FlagOption("raw-text", "write ids and names as they are, even formulas and control codes",
                  options.raw_text),
       ThreadsOption(options.threads), KernelOption(options.kernel),
       ShardOption(options.shard, options.shards),
       FlagOption("resume", "keep a checkpoint beside -o FILE, and go on from it if there is one",
                  options.resume)});
  return all;
}

int Run(const Invocation& invocation, const RunOptions& options, const RunPlan& plan) {
  return Session(invocation, options, plan).Run();
}

}  // namespace bitmaze
