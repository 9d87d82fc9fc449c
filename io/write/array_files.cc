// Writes the encoders' items to their .npy files. A record that has no items gets walls.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <string>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "engine/scale.h"
#include "io/write/array_plan.h"

namespace bitmaze {
namespace {

static_assert(std::endian::native == std::endian::little);

// Always of one size, so that the final header can replace the first.
std::string ArrayHeader(const CellArray& array, int64_t items, const ItemForm& form) {
  constexpr size_t kSize = 128;
  constexpr char kPrefix[] = {'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, kSize - 10, 0};
  std::string header =
      Cat(std::string_view(kPrefix, sizeof kPrefix), "{'descr': '",
          array.holds_distances() ? "<i" : "|u", array.value_bytes,
          "', 'fortran_order': False, 'shape': (", items, array.LayersIn(form) > 1 ? ", 2, " : ", ",
          form.shape.rows, ", ", form.shape.cols, "), }");
  header.resize(kSize, ' ');
  header.back() = '\n';
  return header;
}

class ArrayFiles : public SideOutput {
 public:
  explicit ArrayFiles(ArrayPlan plan) : plan_(std::move(plan)), gathered_(plan_.arrays.size()) {}

  std::unique_ptr<Encoder> NewEncoder() override { return NewArrayEncoder(plan_, first_form_); }

  void Prepare(Batch& batch) override {
    if (first_form_.shape.rows != 0) return;
    const auto sound = std::ranges::find(batch.records, Refusal::kNone, &Record::refusal);
    if (sound == batch.records.end()) return;
    first_form_ = {plan_.pad.value_or(Shape{UserRows(sound->grid), UserCols(sound->grid)}),
                   sound->query.levers.empty() ? 1 : 2};
  }

  void Write(std::string_view encoded, Files files) override {
    while (!encoded.empty()) {
      ItemRun run;
      std::memcpy(&run, encoded.data(), sizeof run);
      encoded.remove_prefix(sizeof run + run.padding);
      if (run.form.shape.rows == 0) {
        blanks_owed_ += static_cast<int64_t>(run.count);
        continue;
      }
      written_form_ = run.form;
      PutBlanks(files);
      for (size_t i = 0; i < files.size(); ++i) {
        Put(i, encoded.substr(0, run.count * plan_.arrays[i].ItemBytes(run.form)), *files[i]);
        encoded.remove_prefix(run.BytesOf(plan_.arrays[i]));
      }
      items_ += static_cast<int64_t>(run.count);
    }
    for (size_t i = 0; i < files.size(); ++i) Flush(i, *files[i]);
  }

  void Finish(Files files) override {
    if (written_form_.shape.rows == 0) written_form_ = first_form_;
    if (plan_.pad) written_form_.shape = *plan_.pad;
    PutBlanks(files);
    for (size_t i = 0; i < files.size(); ++i) {
      Flush(i, *files[i]);
      files[i]->Overwrite(0, ArrayHeader(plan_.arrays[i], items_, written_form_));
    }
  }

  std::string SaveState() const override {
    const auto& [shape, layers] = written_form_;
    return Cat(items_, " ", blanks_owed_, " ", shape.rows, " ", shape.cols, layers > 1 ? " 2" : "");
  }

  void RestoreState(std::string_view state) override {
    const std::vector<absl::string_view> parts = absl::StrSplit(ToAbsl(state), ' ');
    auto& [shape, layers] = written_form_;
    const std::array targets = {&items_, &blanks_owed_, &shape.rows, &shape.cols, &layers};
    bool is_sound = parts.size() == targets.size() || parts.size() + 1 == targets.size();
    for (size_t i = 0; is_sound && i < parts.size(); ++i) {
      is_sound = absl::SimpleAtoi(parts[i], targets[i]) && *targets[i] >= 0;
    }
    if (!is_sound) throw FileError("the checkpoint's note on the arrays is damaged");
    first_form_ = written_form_;
  }

 private:
  static constexpr size_t kGatheredBytes = size_t{1} << 16;

  // Short runs are gathered, so that each does not cost a system call.
  void Put(size_t array, std::string_view bytes, Output& file) {
    if (gathered_[array].size() + bytes.size() > kGatheredBytes) Flush(array, file);
    if (bytes.size() > kGatheredBytes) return file.Write(bytes);
    gathered_[array].append(bytes);
  }

  void Flush(size_t array, Output& file) {
    if (file.size() == 0) file.Write(ArrayHeader(plan_.arrays[array], 0, {}));
    file.Write(gathered_[array]);
    gathered_[array].clear();
  }

  // Records without items wait, since the size may not be known yet.
  void PutBlanks(Files files) {
    for (size_t i = 0; blanks_owed_ > 0 && i < files.size(); ++i) {
      const size_t bytes = blanks_owed_ * plan_.arrays[i].ItemBytes(written_form_);
      const std::string blank(std::min(bytes, kGatheredBytes), plan_.arrays[i].wall_byte());
      for (size_t done = 0; done < bytes; done += blank.size()) {
        Put(i, std::string_view(blank).substr(0, bytes - done), *files[i]);
      }
    }
    items_ += std::exchange(blanks_owed_, 0);
  }

  const ArrayPlan plan_;
  ItemForm first_form_;  // Prepare's, which runs ahead of Write on another thread.
  ItemForm written_form_;
  int64_t items_ = 0;
  int64_t blanks_owed_ = 0;
  std::vector<std::string> gathered_;
};

}  // namespace

std::unique_ptr<SideOutput> NewArrayFiles(ArrayPlan plan) {
  return std::make_unique<ArrayFiles>(std::move(plan));
}

}  // namespace bitmaze
