#include "io/formats/answers/answer_file.h"

#include <utility>

#include "engine/cat.h"
#include "engine/errors.h"
#include "engine/grading/grade.h"
#include "io/formats/answers/answer_array.h"
#include "io/formats/answers/answer_rows.h"
#include "io/formats/answers/keyed_answers.h"
#include "io/formats/answers/order_check.h"
#include "io/formats/numpy/npy_header.h"
#include "io/read/bytes/decompress.h"
#include "io/read/bytes/encoding.h"
#include "io/read/messages.h"

namespace bitmaze {
namespace {

// Row n answers the record with ordinal n. Rows are read as they are needed.
class AnswersInOrder : public AnswerFile {
 public:
  explicit AnswersInOrder(std::unique_ptr<AnswerRows> rows) : rows_(std::move(rows)) {}

  Submission Find(const Record& record, int64_t ordinal, Arena& arena) override {
    for (; next_ <= ordinal; ++next_) {
      if (!rows_->Next(row_)) return {};
    }
    if (const std::optional<std::string> key = order_.Contradiction(row_, record)) {
      throw UsageError(Cat(rows_->name(), ":", row_.line, ": the answers go by position, but \"",
                           Printable(*key),
                           "\" puts them in another order; name it index, id or "
                           "source, or remove it"));
    }
    return row_.CopyTo(arena);
  }

  Remarks Finish(const Coverage& coverage) override {
    int64_t surplus = 0;
    int64_t first_line = 0;
    for (; coverage.to_end && rows_->Next(row_); ++next_) {
      if (next_ >= coverage.end_ordinal && !row_.IsBlank() && surplus++ == 0)
        first_line = row_.line;
    }
    return SurplusRemarks(Cat(rows_->name(), ":", first_line), surplus);
  }

 private:
  std::unique_ptr<AnswerRows> rows_;
  AnswerRow row_;
  OrderCheck order_;
  int64_t next_ = 0;  // The ordinal that the next row answers.
};

std::unique_ptr<AnswerFile> OpenAnswerContent(const std::string& name, std::shared_ptr<Bytes> bytes,
                                              const Settings& settings, bool has_samples) {
  constexpr size_t kHeadBytes = 16;
  std::string head = bytes->ReadString(0, kHeadBytes);
  if (IsCompressed(head)) {
    bytes = WindowOn(Decompress(head, StreamOf(std::move(bytes))));
    head = bytes->ReadString(0, kHeadBytes);
  }
  if (head.starts_with(kNpyMagic) && !settings.answer_field.empty()) {
    throw UsageError(NoAnswerFieldCause(name, settings.answer_field));
  }
  const auto refuse_samples = [&] {
    if (has_samples)
      throw UsageError(
          Cat("--samples needs answers that have an index or an id, unlike those of ", name));
  };
  if (head.starts_with(kNpyMagic)) refuse_samples();
  if (head.starts_with(kNpyMagic)) return OpenAnswerArray(name, std::move(bytes), settings);
  if (head.starts_with("PK\3\4") || head.starts_with("\x89PNG") || head.starts_with("PAR1")) {
    throw BadInput("answers must be lines of text, CSV, JSON Lines or one .npy array");
  }
  auto rows = std::make_unique<AnswerRows>(name, AsUtf8(std::move(bytes)), settings);
  if (rows->keyed()) return ReadKeyedAnswers(*rows, has_samples);
  refuse_samples();
  return std::make_unique<AnswersInOrder>(std::move(rows));
}

}  // namespace

std::unique_ptr<AnswerFile> OpenAnswerFile(const std::string& name, std::shared_ptr<Bytes> bytes,
                                           const Settings& settings, bool has_samples) {
  const std::string shown = name == "-" ? "<stdin>" : Printable(name);
  return NamingFile(shown, [&] {
    if (bytes == nullptr) bytes = OpenFile(name == "-" ? "/dev/stdin" : name);
    return OpenAnswerContent(shown, std::move(bytes), settings, has_samples);
  });
}

std::string AmbiguousAnswerCause(std::string_view file) {
  return Cat(file, " holds both a stored answer and a completion, response, output or prediction; ",
             "say which to grade with --answer-field");
}

std::string NoAnswerFieldCause(std::string_view file, std::string_view field) {
  return Cat("no record of ", file, " has \"", Printable(field), "\", which --answer-field names");
}

Remarks SurplusRemarks(std::string_view place, int64_t surplus) {
  if (surplus <= 0) return {};
  return {Cat(place, ": ", CountOf(surplus, "answer"),
              " after the last maze; answers go by position, so they may be out of step\n"),
          true};
}

}  // namespace bitmaze
