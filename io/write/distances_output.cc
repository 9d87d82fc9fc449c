// One .npy array of shape (records, rows, cols): field i belongs to row i of the CSV. The first
// maze that can be read sets the size, and a record with no field of that size gets one of -1.
#include <algorithm>
#include <bit>
#include <cstring>
#include <new>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "engine/answers/solver.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "engine/scale.h"
#include "io/read/settings.h"
#include "io/write/side_output.h"

namespace bitmaze {
namespace {

static_assert(std::endian::native == std::endian::little);

// Encoders put this before each run of fields, which the Solver writes in place. Records without a
// field make a run with an empty shape.
struct FieldRun {
  Shape shape;
  size_t count = 0;
  size_t padding = 0;  // Before the first field, so that it starts a cache line.
};

// Always of one size, so that the final header can replace the first.
std::string FieldsHeader(int64_t fields, Shape shape) {
  constexpr size_t kSize = 128;
  constexpr char kPrefix[] = {'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, kSize - 10, 0};
  std::string header = Cat(std::string_view(kPrefix, sizeof kPrefix),
                           "{'descr': '<i4', 'fortran_order': False, 'shape': (", fields, ", ",
                           shape.rows, ", ", shape.cols, "), }");
  header.resize(kSize, ' ');
  header.back() = '\n';
  return header;
}

class FieldEncoder : public SideOutput::Encoder {
 public:
  explicit FieldEncoder(const Shape& shape) : shape_(shape) {}

  std::span<int32_t* const> Reserve(Batch& batch, size_t first) override {
    constexpr size_t kPieceBytes = size_t{9} << 18;  // The fields of a usual batch fit.
    constexpr size_t kLine = 64;
    const std::span<const Record> records = std::span(batch.records).subspan(first);
    const bool has_fields = HasField(records[0]);
    const size_t cells = has_fields ? shape_.rows * shape_.cols : 0;
    const size_t bytes = cells * sizeof(int32_t);
    TextBuffer& side = batch.side;
    if (side.size() > 0 && side.size() + bytes > kPieceBytes) return {};
    FieldRun run = {.shape = has_fields ? shape_ : Shape(), .count = 1};
    while (run.count < records.size() && side.size() + (run.count + 1) * bytes <= kPieceBytes &&
           HasField(records[run.count]) == has_fields) {
      ++run.count;
    }
    char* head = nullptr;
    try {
      head = side.Reserve(sizeof run + kLine + run.count * bytes);
    } catch (const std::bad_alloc&) {
      run.shape = {};
      head = side.Reserve(sizeof run + kLine);
    }
    run.padding = -reinterpret_cast<uintptr_t>(head + sizeof run) % kLine;
    std::memcpy(head, &run, sizeof run);
    auto* field = reinterpret_cast<int32_t*>(head + sizeof run + run.padding);
    fields_.assign(run.count, nullptr);
    for (size_t i = 0; run.shape.rows != 0 && i < run.count; ++i, field += cells)
      fields_[i] = field;
    side.Advance(reinterpret_cast<char*>(field));
    return fields_;
  }

  void Complete(Batch& batch, size_t first) override {
    for (size_t i = 0; i < fields_.size(); ++i) {
      const Record& record = batch.records[first + i];
      Result& result = batch.results[first + i];
      if (result.status == Status::kInvalid) {
        if (fields_[i] != nullptr) std::fill_n(fields_[i], shape_.rows * shape_.cols, -1);
      } else if (fields_[i] == nullptr && HasField(record)) {
        result.status = Status::kLimit;
        result.error = "out of memory for the distances";
      } else if (fields_[i] == nullptr && record.refusal == Refusal::kNone) {
        result.status = Status::kInvalid;
        result.route = Result::Route::kUnknown;
        result.error = batch.arena.Copy(WhyRefused(record));
      }
    }
  }

 private:
  bool HasField(const Record& record) const {
    return record.refusal == Refusal::kNone && UserRows(record.grid) == shape_.rows &&
           UserCols(record.grid) == shape_.cols && WhyNoField(record.query).empty();
  }

  std::string WhyRefused(const Record& record) const {
    if (const auto cause = WhyNoField(record.query); !cause.empty()) return std::string(cause);
    return Cat("the maze is ", UserRows(record.grid), "x", UserCols(record.grid),
               ", but the --distances array holds mazes of ", shape_.rows, "x", shape_.cols,
               "; give each size a run of its own");
  }

  const Shape& shape_;  // Read only for a sound record, by when it is set for good.
  std::vector<int32_t*> fields_;
};

class DistancesOutput : public SideOutput {
 public:
  std::unique_ptr<Encoder> NewEncoder() override {
    return std::make_unique<FieldEncoder>(first_shape_);
  }

  void Prepare(Batch& batch) override {
    if (first_shape_.rows != 0) return;
    const auto sound = std::find_if(batch.records.begin(), batch.records.end(),
                                    [](const Record& r) { return r.refusal == Refusal::kNone; });
    if (sound != batch.records.end()) first_shape_ = {UserRows(sound->grid), UserCols(sound->grid)};
  }

  void Write(std::string_view encoded, Output& file) override {
    while (!encoded.empty()) {
      FieldRun run;
      std::memcpy(&run, encoded.data(), sizeof run);
      encoded.remove_prefix(sizeof run + run.padding);
      if (run.shape.rows == 0) {
        blanks_owed_ += static_cast<int64_t>(run.count);
        continue;
      }
      written_shape_ = run.shape;
      PutBlanks(file);
      Put(encoded.substr(0, run.count * FieldBytes()), file);
      encoded.remove_prefix(run.count * FieldBytes());
      fields_ += static_cast<int64_t>(run.count);
    }
    Flush(file);
  }

  void Finish(Output& file) override {
    if (written_shape_.rows == 0) written_shape_ = first_shape_;
    PutBlanks(file);
    Flush(file);
    file.Overwrite(0, FieldsHeader(fields_, written_shape_));
  }

  std::string SaveState() const override {
    return Cat(fields_, " ", blanks_owed_, " ", written_shape_.rows, " ", written_shape_.cols);
  }

  void RestoreState(std::string_view state) override {
    const std::vector<absl::string_view> parts = absl::StrSplit(ToAbsl(state), ' ');
    const std::array targets = {&fields_, &blanks_owed_, &written_shape_.rows,
                                &written_shape_.cols};
    for (size_t i = 0; i < targets.size(); ++i) {
      if (parts.size() != targets.size() || !absl::SimpleAtoi(parts[i], targets[i]) ||
          *targets[i] < 0) {
        throw FileError("the checkpoint's note on --distances is damaged");
      }
    }
    first_shape_ = written_shape_;
  }

 private:
  static constexpr size_t kGatheredBytes = size_t{1} << 16;

  size_t FieldBytes() const { return written_shape_.rows * written_shape_.cols * sizeof(int32_t); }

  // Short runs are gathered, so that each does not cost a system call.
  void Put(std::string_view bytes, Output& file) {
    if (gathered_.size() + bytes.size() > kGatheredBytes) Flush(file);
    if (bytes.size() > kGatheredBytes) return file.Write(bytes);
    gathered_.append(bytes);
  }

  void Flush(Output& file) {
    if (file.size() == 0) file.Write(FieldsHeader(0, {}));
    file.Write(gathered_);
    gathered_.clear();
  }

  // Records without a field wait, since the size may not be known yet.
  void PutBlanks(Output& file) {
    for (; blanks_owed_ > 0; --blanks_owed_, ++fields_) {
      const std::string blank(std::min(FieldBytes(), kGatheredBytes), '\xff');
      for (size_t done = 0; done < FieldBytes(); done += blank.size()) {
        Put(std::string_view(blank).substr(0, FieldBytes() - done), file);
      }
    }
  }

  Shape first_shape_;  // Prepare's, which runs ahead of Write on another thread.
  Shape written_shape_;
  int64_t fields_ = 0;
  int64_t blanks_owed_ = 0;
  std::string gathered_;
};

}  // namespace

std::unique_ptr<SideOutput> NewDistancesOutput() { return std::make_unique<DistancesOutput>(); }

}  // namespace bitmaze
