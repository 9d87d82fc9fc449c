// Reads inputs in parallel, by speculation; format.h has the idea.
//
// Claim hands out byte ranges of a large input, or groups of small ones, ahead of Settle, which
// checks each batch in order. A batch fails that check if it began at a wrong guess, or stopped
// short because its records were too large. Settle then starts a new generation: the batches in
// flight are dropped, and Claim goes back to where the accepted ones end. A small input that
// overflows its group is promoted, and read again by ranges.
#include "io/read/input_source.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>

#include "engine/cat.h"
#include "engine/clock.h"
#include "engine/errors.h"
#include "io/read/alphabet.h"
#include "io/read/batch_pace.h"
#include "io/read/input_queue.h"
#include "io/read/pipes.h"
#include "io/read/range_reader.h"

namespace bitmaze {
namespace {

constexpr int64_t kRangeBytes = 512 << 10;
constexpr int64_t kLongestStreamRange = 2 << 20;
constexpr size_t kHeavyArenaBytes = size_t{8} << 20;
constexpr size_t kGroupInputs = 64;
constexpr size_t kGroupRecords = 4096;

// A batch's share of the input: a range of one input, or a group of whole ones.
struct Share : Attachment {
  bool is_range() const { return inputs.front()->kind == Input::Kind::kRanged; }

  int64_t generation = 0;
  std::vector<std::shared_ptr<const Input>> inputs;
  ByteRange range;
  bool loaded = false;

  RangeReader reader;
  RangeOutcome outcome;
  size_t inputs_read = 0;
  ReadingNotes notes;

  int64_t first_index = 0;
  int64_t lines_before = 0;
};

// How far the accepted batches reach.
struct Progress {
  int64_t generation = 0;
  int64_t batches = 0;  // Of this generation, that Settle has seen.
  std::shared_ptr<const Input> input;
  int64_t offset = 0;
  bool finished = false;  // `input` has been read to its end.
  bool promote = false;   // `input` overflowed its group, and must be read by ranges.
  int64_t pitch = 0;      // Bytes for each record, in the last accepted batch.
  bool heavy = false;     // Records are so large that a wrong guess would waste too much.
  int misses = 0;         // Generations since a guess last held.
  bool complete = false;  // The part has been read.
};

Share& ShareOf(Batch& batch) {
  if (!batch.source_state) batch.source_state = std::make_unique<Share>();
  return static_cast<Share&>(*batch.source_state);
}

class GuessingSource : public InputSource {
 public:
  template <class MakeQueue>
  GuessingSource(Settings settings, const Part& part, const MakeQueue& make_queue)
      : settings_(std::move(settings)),
        pipes_(part.pipes),
        first_(part.first),
        end_(part.end),
        queue_(make_queue(settings_)),
        ordinal_(part.from.ordinal) {
    pipes_.push_back(HoldPipe(settings_.queries_map));
    progress_.complete = ordinal_ >= end_ || first_ >= end_;
    static_cast<void>(Alphabet(settings_));
    if (!settings_.format.empty()) FormatNamed(settings_.format);
  }

  bool Claim(Batch& batch) override {
    const Progress progress = Snapshot();
    if (progress.complete) return false;
    Follow(progress);
    const int64_t started = NowNs();
    std::shared_ptr<const Input> input = queue_->Current(true);
    batch.statistics.read_ns += NowNs() - started;
    skipped_by_queue_ = queue_->skipped_files();
    if (!input) return false;

    Share& share = ShareOf(batch);
    share.generation = generation_;
    share.loaded = false;
    share.inputs.assign(1, std::move(input));
    ++claimed_;
    if (share.is_range()) {
      ClaimRange(progress, share, batch);
    } else {
      ClaimGroup(share, batch);
    }
    return true;
  }

  void Load(Batch& batch) override {
    Share& share = ShareOf(batch);
    if (std::exchange(share.loaded, true) || share.generation != latest_generation_) return;
    if (share.is_range()) {
      share.outcome = share.reader.Read(share.inputs[0]->opened, share.range, settings_, batch);
    } else {
      LoadGroup(share, batch);
    }
  }

  bool Settle(Batch& batch) override {
    Share& share = ShareOf(batch);
    const std::lock_guard lock(mutex_);
    bool accepted = share.generation == progress_.generation && !progress_.complete;
    if (accepted) {
      ++progress_.batches;
      accepted = share.is_range() ? SettleRange(share, batch) : SettleGroup(share, batch);
    }
    share.inputs.clear();
    if (accepted) KeepPart(batch);
    return accepted;
  }

  void Number(Batch& batch) override {
    const Share& share = ShareOf(batch);
    for (Record& record : batch.records) {
      record.index += share.first_index;
      if (record.line > 0) record.line += share.lines_before;
    }
  }

  void Processed(const Batch& batch, int64_t took_ns) override {
    pace_.Learn(std::ssize(batch.records), took_ns);
  }

  bool Finished() const override {
    const Progress progress = Snapshot();
    return progress.complete || progress.generation == generation_;
  }

  Report report() const override {
    const std::lock_guard lock(mutex_);
    return {{notes_.formats.begin(), notes_.formats.end()},
            notes_.skipped_files + skipped_by_queue_};
  }

 private:
  Progress Snapshot() const {
    const std::lock_guard lock(mutex_);
    return progress_;
  }

  // Moves Claim's position to the settled one: back after a failed batch, or on past a long record.
  void Follow(const Progress& progress) {
    const bool rewinds = progress.generation != generation_;
    if (rewinds) {
      generation_ = progress.generation;
      claimed_ = 0;
      queue_->Rewind(*progress.input);
      if (progress.promote) queue_->PromoteCurrent();
      ranged_ = progress.input->kind == Input::Kind::kRanged ? progress.input : nullptr;
      loads_in_claim_ = (int64_t{1} << std::min(progress.misses - 1, 8)) - 1;
    }
    if (ranged_ && ranged_ == progress.input) {
      if (progress.finished) {
        LeaveRanged();
      } else if (rewinds || progress.offset >= offset_) {
        offset_ = progress.offset;
        at_record_ = true;
        certain_ = true;
      }
    }
    if (progress.batches == claimed_) certain_ = true;
    if (progress.input) queue_->ForgetBefore(*progress.input);
  }

  void LeaveRanged() {
    ranged_ = nullptr;
    queue_->Advance();
  }

  // Ends the range at a multiple of the last records' size. If all have that size, the next range
  // then starts on a record, and its search for one ends at once.
  int64_t ChooseStop(const Progress& progress, const Opened& opened, int64_t most_records) const {
    if (progress.pitch == 0) return offset_ + kRangeBytes;
    const int64_t records = std::min(kRangeBytes / progress.pitch + 1, most_records);
    const int64_t length = records * progress.pitch;
    if (!opened.bytes->size() && length > kLongestStreamRange) return offset_ + kLongestStreamRange;
    const int64_t anchor = progress.input == ranged_ ? progress.offset : ranged_->start.offset;
    return offset_ + length - (offset_ - anchor) % progress.pitch;
  }

  // Whether the input has a byte at `offset`. That pulls a stream in this serial stage, so that
  // workers do not block on it.
  static bool GoesOnAt(int64_t offset, Bytes& bytes, Batch& batch) {
    if (const std::optional<int64_t> size = bytes.size()) return offset < *size;
    const int64_t started = NowNs();
    bool goes_on = false;
    try {
      char byte = 0;
      goes_on = bytes.ReadSome(offset, &byte, 1) > 0;
    } catch (const std::runtime_error&) {
      // The worker that reaches the damage reports it.
    }
    batch.statistics.read_ns += NowNs() - started;
    return goes_on;
  }

  void ClaimRange(const Progress& progress, Share& share, Batch& batch) {
    if (ranged_ != share.inputs[0]) {
      ranged_ = share.inputs[0];
      offset_ = ranged_->start.offset;
      at_record_ = true;
    }
    const Opened& opened = *ranged_->opened;
    const int64_t records = std::min(opened.batch_records, pace_.records());
    const int64_t stop = ChooseStop(progress, opened, records);
    const bool is_last = !GoesOnAt(stop, *opened.bytes, batch);
    const int64_t slack = progress.pitch == 0 ? 1 : 4;
    share.range = {.from = offset_,
                   .stop = is_last ? INT64_MAX : stop,
                   .starts_record = at_record_,
                   .is_certain = certain_ && at_record_,
                   .most_records = static_cast<size_t>(slack * records)};
    if (share.range.is_certain && (loads_in_claim_ > 0 || progress.heavy)) {
      // Parse in this serial stage, since guesses keep failing or would cost too much. The next
      // batch's start is then known.
      loads_in_claim_ = std::max<int64_t>(loads_in_claim_ - 1, 0);
      Load(batch);
      offset_ = share.outcome.end;
      share.range.stop = offset_;
      if (share.outcome.finished) LeaveRanged();
      return;
    }
    offset_ = stop;
    at_record_ = certain_ = false;
    if (is_last) LeaveRanged();
  }

  void ClaimGroup(Share& share, Batch& batch) {
    const int64_t started = NowNs();
    certain_ = false;
    queue_->Advance();
    const size_t most = std::min<size_t>(group_size_, pace_.records());
    for (int64_t bytes = share.inputs[0]->small_bytes;
         share.inputs.size() < most && bytes < kRangeBytes / 4;) {
      std::shared_ptr<const Input> input = queue_->Current(false);
      if (!input || (input->kind != Input::Kind::kSmall && input->kind != Input::Kind::kFault))
        break;
      bytes += input->small_bytes;
      share.inputs.push_back(std::move(input));
      queue_->Advance();
    }
    skipped_by_queue_ = queue_->skipped_files();
    batch.statistics.read_ns += NowNs() - started;
  }

  void LoadGroup(Share& share, Batch& batch) {
    share.notes = {};
    for (share.inputs_read = 0; share.inputs_read < share.inputs.size(); ++share.inputs_read) {
      const size_t records = batch.records.size();
      const int64_t bytes = batch.statistics.bytes;
      const int64_t skipped = share.notes.skipped_files;
      if (LoadSmall(*share.inputs[share.inputs_read], share, batch)) continue;
      batch.records.resize(records);
      batch.statistics.bytes = bytes;
      share.notes.skipped_files = skipped;
      return;
    }
  }

  bool LoadSmall(const Input& input, Share& share, Batch& batch) {
    if (input.kind == Input::Kind::kFault) {
      AddFault(input.fault, input.document.name, batch);
      return true;
    }
    if (batch.arena.used_bytes() > 2 * kHeavyArenaBytes) return false;
    Document document;
    try {
      const int64_t started = NowNs();
      document = input.Fetch();
      // Read the file once, for both recognising its format and parsing it.
      if (!input.document.bytes && document.bytes->size() == input.small_bytes) {
        document.bytes = BytesInMemory(document.bytes->ReadString(0, input.small_bytes));
      }
      batch.statistics.read_ns += NowNs() - started;
    } catch (...) {
      AddFault(CurrentFault(), input.document.name, batch);
      return true;
    }
    const size_t most = batch.records.size() + std::min<size_t>(kGroupRecords, pace_.records());
    const auto depth = static_cast<int>(input.path.size()) - 1;
    return share.reader.ReadWhole(document, settings_, most, false, batch, share.notes, depth);
  }

  void StartGeneration() {
    latest_generation_ = ++progress_.generation;
    progress_.batches = 0;
    ++progress_.misses;
  }

  bool SettleRange(Share& share, Batch& batch) {
    const std::shared_ptr<const Input>& input = share.inputs[0];
    const Opened& opened = *input->opened;
    if (progress_.input != input) {
      progress_.input = input;
      progress_.offset = input->start.offset;
      progress_.finished = progress_.promote = false;
      index_ = input->start.index;
      line_ = input->start.line;
      notes_.formats.insert(DescribeFormat(opened));
    }
    const RangeOutcome& outcome = share.outcome;
    const bool follows_on = outcome.begin == progress_.offset;
    if (progress_.finished || (!follows_on && share.range.stop <= progress_.offset)) return false;
    if (!follows_on) {
      StartGeneration();
      return false;
    }
    if (outcome.finished && index_ == 0 && batch.records.empty()) {
      AddFault(NoMazeFault(), *opened.origin, 0, batch);
    }
    const int64_t records = std::ssize(batch.records);
    if (records > 0) {
      progress_.pitch = std::max<int64_t>((outcome.end - progress_.offset) / records, 1);
      progress_.heavy = batch.records[0].grid.word_count() * sizeof(uint64_t) > kHeavyArenaBytes &&
                        batch.records[0].shared == nullptr;
      progress_.heavy |= !opened.bytes->size() && progress_.pitch > kLongestStreamRange;
    }
    share.first_index = std::exchange(index_, index_ + records);
    share.lines_before = std::exchange(line_, line_ + outcome.line_ends);
    progress_.offset = outcome.end;
    progress_.finished = outcome.finished;
    opened.bytes->Release(outcome.end - Cursor::kLookBack);
    if (!share.range.starts_record) progress_.misses = 0;
    if (!outcome.finished && outcome.end < share.range.stop) StartGeneration();
    SetEnd(batch);
    return true;
  }

  bool SettleGroup(Share& share, Batch& batch) {
    const bool is_whole = share.inputs_read == share.inputs.size();
    progress_.input = share.inputs[is_whole ? share.inputs_read - 1 : share.inputs_read];
    progress_.offset = index_ = line_ = 0;
    progress_.finished = is_whole;
    progress_.promote = !is_whole;
    share.first_index = share.lines_before = 0;
    notes_.formats.merge(share.notes.formats);
    notes_.skipped_files += share.notes.skipped_files;
    // Groups grow while their inputs prove small. An input that is too large for its group makes
    // the groups behind it be read again, so they then shrink.
    const bool is_light = is_whole && batch.records.size() < kGroupRecords / 4;
    group_size_ =
        is_light ? std::min(2 * group_size_, kGroupInputs) : std::max<size_t>(group_size_ / 2, 1);
    if (!is_whole) {
      progress_.misses = 0;
      StartGeneration();
    }
    SetEnd(batch);
    return true;
  }

  void SetEnd(Batch& batch) const {
    Position& end = batch.end;
    end.path = progress_.input->path;
    if (progress_.finished) ++end.path.back();
    end.offset = progress_.finished ? 0 : progress_.offset;
    end.index = progress_.finished ? 0 : index_;
    end.line = progress_.finished ? 0 : line_;
  }

  void KeepPart(Batch& batch) {
    std::vector<Record>& records = batch.records;
    const int64_t count = std::ssize(records);
    const int64_t before = std::clamp<int64_t>(first_ - ordinal_, 0, count);
    const int64_t kept = std::clamp<int64_t>(end_ - ordinal_, before, count) - before;
    if (kept < count) {
      records.erase(records.begin(), records.begin() + before);
      records.resize(kept);
      batch.statistics.bytes = batch.statistics.bytes * kept / count;
    }
    batch.first_ordinal = std::max(ordinal_, first_);
    ordinal_ += count;
    batch.end.ordinal = ordinal_;
    progress_.complete = ordinal_ >= end_;
  }

  const Settings settings_;
  std::vector<std::shared_ptr<const Document>> pipes_;  // Held, to be opened again.
  const int64_t first_;
  const int64_t end_;
  std::atomic<int64_t> latest_generation_ = 0;
  BatchPace pace_;
  std::atomic<size_t> group_size_ = 1;
  std::atomic<int64_t> skipped_by_queue_ = 0;

  // Only Claim uses these.
  std::unique_ptr<InputQueue> queue_;
  int64_t generation_ = 0;
  int64_t claimed_ = 0;                  // Batches of this generation.
  std::shared_ptr<const Input> ranged_;  // The current input, once a range of it is claimed.
  int64_t offset_ = 0;
  bool at_record_ = true;
  bool certain_ = true;  // No batch in flight can start a new generation.
  int64_t loads_in_claim_ = 0;

  // Settle writes these, under the mutex.
  mutable std::mutex mutex_;
  Progress progress_;
  ReadingNotes notes_;
  int64_t ordinal_;
  int64_t index_ = 0;
  int64_t line_ = 0;
};

}  // namespace

std::unique_ptr<InputSource> InputSource::OfPaths(const std::vector<std::string>& inputs,
                                                  const Settings& settings, const Part& part,
                                                  const std::vector<std::string>& outputs) {
  FileWalk walk(inputs, outputs);
  Settings reading = settings;
  if (!settings.queries.empty()) {
    const std::optional<FileWalk::File> map = walk.Next();
    if (!map || walk.Next()) throw UsageError("--queries needs exactly one map as its input");
    if (map->path == settings.queries && ComesOnlyOnce(map->path))
      throw UsageError(Cat(map->path == "-" ? "stdin" : map->path, " can be read only once"));
    reading.queries_map = map->path;
    reading.queries_map_format = std::exchange(reading.format, "queries");
    walk = FileWalk({settings.queries}, outputs);
  }
  return std::make_unique<GuessingSource>(reading, part, [&](const Settings& kept) {
    return std::make_unique<InputQueue>(std::move(walk), kept, part.from);
  });
}

std::unique_ptr<InputSource> InputSource::OfMembers(std::unique_ptr<Members> members,
                                                    const Settings& settings) {
  return std::make_unique<GuessingSource>(settings, Part{}, [&](const Settings& kept) {
    return std::make_unique<InputQueue>(std::move(members), kept);
  });
}

}  // namespace bitmaze
