#include "app/jobs/memory/memory_source.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "engine/cat.h"
#include "engine/clock.h"
#include "engine/errors.h"
#include "io/formats/numpy/array_maze.h"
#include "io/formats/records/record_reader.h"
#include "io/read/input_source.h"
#include "io/read/range_reader.h"

namespace bitmaze {
namespace {

// Records that are known by their number, so that any range of them can be made at once.
class NumberedSource : public RangeSource {
 public:
  void Load(Batch& batch) final {
    const int64_t began = NowNs();
    Settings settings = settings_;
    RecordBuilder builder;
    builder.Open(batch, &origin_);
    for (int64_t number = batch.first_ordinal; number < batch.end.ordinal; ++number) {
      if (!settings_.from && !marks_.starts.empty()) settings.from = marks_.starts[number];
      if (!settings_.to && !marks_.goals.empty()) settings.to = marks_.goals[number];
      builder.Begin(settings, 0);
      Fill(number, builder);
      for (const Cell lever : marks_.levers.subspan(number * levers_each_, levers_each_)) {
        builder.AddLever(lever);
      }
      builder.Finish();
      batch.records.back().index = number;
    }
    batch.statistics.parse_ns += NowNs() - began;
  }

 protected:
  NumberedSource(Settings settings, bool counts_queries)
      : RangeSource(0, 256),
        settings_(std::move(settings)),
        origin_{Cat(kMemoryName), Cat(kMemoryName), "npy", counts_queries} {}

  void SetCount(int64_t count, const LooseMarks& marks) {
    for (const auto& ends : {marks.starts, marks.goals}) {
      if (ends.empty() || std::ssize(ends) == count) continue;
      throw UsageError(Cat("expected ", count, " starts and goals, one for each ",
                           origin_.counts_queries ? "query" : "maze", ", but got ", ends.size()));
    }
    count_ = count;
    marks_ = marks;
    levers_each_ = count == 0 ? 0 : std::ssize(marks.levers) / count;
  }

 private:
  virtual void Fill(int64_t number, RecordBuilder& builder) const = 0;

  Settings settings_;
  Origin origin_;
  LooseMarks marks_;
  int64_t levers_each_ = 0;
};

class ArraySource : public NumberedSource {
 public:
  ArraySource(std::vector<ArrayView> arrays, const LooseMarks& marks, const Settings& settings,
              bool one_a_batch)
      : NumberedSource(settings, false), one_a_batch_(one_a_batch) {
    int64_t count = 0;
    for (ArrayView& array : arrays) {
      Part part = {.first = count, .array = std::move(array)};
      ChooseLayout(part, settings);
      if (part.layout == nullptr && arrays.size() == 1) throw UsageError(part.fault.cause);
      count += part.layout == nullptr ? 1 : part.layout->count;
      if (count > part.first) parts_.push_back(std::move(part));
    }
    SetCount(count, marks);
  }

 private:
  struct Part {
    int64_t first = 0;  // The number of its first maze.
    ArrayView array;
    std::shared_ptr<const ArrayLayout> layout;  // Null if it cannot hold mazes.
    Fault fault;
  };

  // Like arrays that follow each other are read alike, as if they had been stacked.
  void ChooseLayout(Part& part, const Settings& settings) const {
    const auto form = [](const ArrayView& array) {
      return std::tie(array.shape, array.type.kind, array.type.size, array.type.swapped);
    };
    if (!parts_.empty() && form(parts_.back().array) == form(part.array)) {
      part.layout = parts_.back().layout;
    }
    if (part.layout != nullptr) return;
    try {
      part.layout = std::make_shared<ArrayLayout>(DecideLayout(part.array, settings));
    } catch (const std::runtime_error&) {
      part.fault = CurrentFault();
    }
  }

  const Part& PartOf(int64_t number) const {
    return *--std::partition_point(parts_.begin(), parts_.end(),
                                   [&](const Part& part) { return part.first <= number; });
  }

  int64_t BatchSize(int64_t first) const override {
    const ArrayLayout* const layout = PartOf(first).layout.get();
    return layout == nullptr || one_a_batch_ ? 1 : MazesPerBatch(layout->rows * layout->cols);
  }

  void Fill(int64_t number, RecordBuilder& builder) const override {
    const Part& part = PartOf(number);
    if (part.layout == nullptr) return builder.Refuse(part.fault.refusal, part.fault.cause);
    DecodeMaze(*part.layout, MazeAt(part.array, *part.layout, number - part.first), builder);
  }

  std::vector<Part> parts_;
  bool one_a_batch_;
};

class QuerySource : public NumberedSource {
 public:
  QuerySource(const Record& map, const LooseMarks& marks, const Settings& settings)
      : NumberedSource(settings, true), map_(map) {
    SetCount(std::ssize(marks.starts), marks);
  }

 private:
  void Fill(int64_t /*number*/, RecordBuilder& builder) const override {
    builder.UseGrid(map_.grid, map_.shared, nullptr);
    builder.SetOtherTerrain(map_.other_terrain);
    if (map_.wall_digit_assumed) builder.SetWallDigitAssumed();
    for (const Cell lever : map_.query.levers) builder.AddLever(lever);
    for (const Lettered& key : map_.query.keys) builder.AddKey(key.cell, key.letter);
    for (const Lettered& door : map_.query.doors) builder.AddDoor(door.cell, door.letter);
    builder.SetBreaks(map_.query.rules.breaks);
  }

  const Record& map_;
};

class BorrowedBytes : public Bytes {
 public:
  explicit BorrowedBytes(std::string_view text) : text_(text) {}

  size_t ReadSome(int64_t offset, char* out, size_t size) override {
    return offset >= std::ssize(text_) ? 0 : text_.copy(out, size, offset);
  }
  std::optional<int64_t> size() const override { return std::ssize(text_); }

 private:
  std::string_view text_;
};

// A text is first read as a record's field would be, which spares finding its format.
class ItemSource : public RangeSource {
 public:
  ItemSource(std::span<const std::string_view> texts, Settings settings)
      : RangeSource(std::ssize(texts), 256),
        texts_(texts),
        settings_(std::move(settings)),
        alphabet_(settings_) {}

  void Load(Batch& batch) override {
    RecordBuilder builder;
    builder.Open(batch, &origin_);
    RecordReader reader(settings_, alphabet_, nullptr);
    std::string padded;
    for (int64_t number = batch.first_ordinal; number < batch.end.ordinal; ++number) {
      const std::string_view text = texts_[number];
      if (settings_.format.empty() && settings_.field.empty() && text.find('\n') != text.npos) {
        padded.assign(text).append(Cursor::kPadding, '\0');
        reader.fields().Start({});
        reader.fields().AddText("maze", {FieldRole::kMaze}, {padded.data(), text.size()});
        reader.Read(0, builder);
        builder.Finish();
        if (batch.records.back().refusal == Refusal::kNone) continue;
        batch.records.pop_back();
      }
      ReadAsFile(text, batch);
    }
  }

 private:
  void ReadAsFile(std::string_view text, Batch& batch) const {
    const size_t before = batch.records.size();
    const Document document = {Cat(kMemoryName), std::make_shared<BorrowedBytes>(text)};
    ReadingNotes notes;
    RangeReader().ReadWhole(document, settings_, before + 2, /*is_certain=*/true, batch, notes);
    if (batch.records.size() == before + 1) return;
    batch.records.resize(before);
    AddFault({.cause = "the item holds several mazes, or none"}, origin_, 0, batch);
  }

  std::span<const std::string_view> texts_;
  Settings settings_;
  Alphabet alphabet_;
  Origin origin_ = {Cat(kMemoryName), Cat(kMemoryName), "text"};
};

class MemoryMembers : public Members {
 public:
  using Open = std::function<std::shared_ptr<Bytes>(size_t number)>;
  MemoryMembers(size_t count, Open open) : count_(count), open_(std::move(open)) {}

  std::optional<Document> Next() override {
    if (next_ == count_) return std::nullopt;
    const size_t number = next_++;
    return Document{.name = count_ == 1 ? Cat(kMemoryName) : Cat(kMemoryName, "/", number),
                    .bytes = open_(number)};
  }

 private:
  size_t count_;
  Open open_;
  size_t next_ = 0;
};

}  // namespace

bool RangeSource::Claim(Batch& batch) {
  if (next_ == count_) return false;
  batch.first_ordinal = next_;
  next_ += std::min(count_ - next_, BatchSize(next_));
  batch.end.ordinal = next_;
  return true;
}

int64_t MazesPerBatch(int64_t cells) { return std::clamp<int64_t>((1 << 20) / cells, 1, 512); }

std::unique_ptr<Source> SourceOfArrays(std::vector<ArrayView> arrays, const LooseMarks& marks,
                                       const Settings& settings, bool one_a_batch) {
  return std::make_unique<ArraySource>(std::move(arrays), marks, settings, one_a_batch);
}

std::unique_ptr<Source> SourceOfTexts(std::vector<std::string_view> texts,
                                      const Settings& settings) {
  const size_t count = texts.size();
  auto open = [all = std::move(texts)](size_t i) {
    return std::make_shared<BorrowedBytes>(all[i]);
  };
  return InputSource::OfMembers(std::make_unique<MemoryMembers>(count, std::move(open)), settings);
}

std::unique_ptr<Source> SourceOfItems(std::span<const std::string_view> texts,
                                      const Settings& settings) {
  return std::make_unique<ItemSource>(texts, settings);
}

std::unique_ptr<Source> SourceOfTables(std::vector<TableInMemory> tables,
                                       const Settings& settings) {
  Settings reading = settings;
  if (reading.format.empty() || reading.format == "table") reading.format = "parquet";
  const size_t count = tables.size();
  auto open = [all = std::move(tables), reading](size_t i) { return all[i](reading); };
  return InputSource::OfMembers(std::make_unique<MemoryMembers>(count, std::move(open)), reading);
}

std::unique_ptr<Source> SourceOfQueries(const Record& map, const LooseMarks& marks,
                                        const Settings& settings) {
  return std::make_unique<QuerySource>(map, marks, settings);
}

}  // namespace bitmaze
