// One .npy array of shape (records, rows, cols): field i belongs to row i of the CSV. The first
// maze that can be read sets the size, and a record with no field of that size gets one of -1.
#include <algorithm>
#include <bit>
#include <cstring>
#include <new>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "engine/cat.h"
#include "engine/distances/distance_field.h"
#include "engine/errors.h"
#include "engine/scale.h"
#include "io/read/settings.h"
#include "io/write/side_output.h"

namespace bitmaze {
namespace {

static_assert(std::endian::native == std::endian::little);

// Encoders put a Shape before each field; an empty one stands alone, for a record without a field.
void AppendField(Shape shape, std::span<const int32_t> field, TextBuffer& out) {
  out.Reserve(sizeof shape + field.size_bytes());  // All or nothing.
  out.Append({reinterpret_cast<const char*>(&shape), sizeof shape});
  out.Append({reinterpret_cast<const char*>(field.data()), field.size_bytes()});
}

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
  FieldEncoder(bool to_goal, const Shape& shape) : to_goal_(to_goal), shape_(shape) {}

  void Encode(const Record& record, Result& result, Batch& batch) override {
    const auto fail = [&](Status status, std::string_view cause) {
      if (result.status == Status::kInvalid && !result.error.empty()) return;
      if (status == Status::kInvalid) result.route = Result::Route::kUnknown;
      result.status = status;
      result.error = batch.arena.Copy(cause);
    };
    try {
      if (record.refusal == Refusal::kNone) return AppendField(shape_, FieldOf(record), batch.side);
    } catch (const UsageError& error) {
      fail(Status::kInvalid, error.what());
    } catch (const LimitReached& error) {
      fail(Status::kLimit, error.what());
    } catch (const std::bad_alloc&) {
      fail(Status::kLimit, "out of memory for the distances");
    }
    AppendField({}, {}, batch.side);
  }

 private:
  std::span<const int32_t> FieldOf(const Record& record) {
    const Grid& grid = record.grid;
    const Query& query = record.query;
    if (query.rules.keys || query.rules.breaks != 0) {
      throw UsageError("distances cannot be combined with --keys or --break");
    }
    if (UserRows(grid) != shape_.rows || UserCols(grid) != shape_.cols) {
      throw UsageError(Cat("the maze is ", UserRows(grid), "x", UserCols(grid),
                           ", but the --distances array holds mazes of ", shape_.rows, "x",
                           shape_.cols, "; give each size a run of its own"));
    }
    return field_.Compute(grid, to_goal_ ? query.goals : query.starts, query.rules.moves);
  }

  bool to_goal_;
  const Shape& shape_;  // Read only for a sound record, by when it is set for good.
  DistanceField field_;
};

class DistancesOutput : public SideOutput {
 public:
  explicit DistancesOutput(bool to_goal) : to_goal_(to_goal) {}

  std::unique_ptr<Encoder> NewEncoder() override {
    return std::make_unique<FieldEncoder>(to_goal_, first_shape_);
  }

  void Prepare(Batch& batch) override {
    if (first_shape_.rows != 0) return;
    const auto sound = std::find_if(batch.records.begin(), batch.records.end(),
                                    [](const Record& r) { return r.refusal == Refusal::kNone; });
    if (sound != batch.records.end()) first_shape_ = {UserRows(sound->grid), UserCols(sound->grid)};
  }

  void Write(std::string_view encoded, Output& file) override {
    while (!encoded.empty()) {
      Shape shape;
      std::memcpy(&shape, encoded.data(), sizeof shape);
      encoded.remove_prefix(sizeof shape);
      if (shape.rows == 0) {
        ++blanks_owed_;
        continue;
      }
      written_shape_ = shape;
      PutBlanks(file);
      Put(encoded.substr(0, FieldBytes()), file);
      encoded.remove_prefix(FieldBytes());
      ++fields_;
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
  static constexpr size_t kPieceBytes = size_t{1} << 18;

  size_t FieldBytes() const { return written_shape_.rows * written_shape_.cols * sizeof(int32_t); }

  // Small fields are gathered, so that each does not cost a system call.
  void Put(std::string_view bytes, Output& file) {
    if (gathered_.size() + bytes.size() > kPieceBytes) Flush(file);
    if (bytes.size() > kPieceBytes) return file.Write(bytes);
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
      const std::string blank(std::min(FieldBytes(), kPieceBytes), '\xff');
      for (size_t done = 0; done < FieldBytes(); done += blank.size()) {
        Put(std::string_view(blank).substr(0, FieldBytes() - done), file);
      }
    }
  }

  bool to_goal_;
  Shape first_shape_;  // Prepare's, which runs ahead of Write on another thread.
  Shape written_shape_;
  int64_t fields_ = 0;
  int64_t blanks_owed_ = 0;
  std::string gathered_;
};

}  // namespace

std::unique_ptr<SideOutput> NewDistancesOutput(bool to_goal) {
  return std::make_unique<DistancesOutput>(to_goal);
}

}  // namespace bitmaze
