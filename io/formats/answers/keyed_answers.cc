#include "io/formats/answers/keyed_answers.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "engine/grading/grade.h"
#include "io/formats/answers/answer_text.h"

namespace bitmaze {
namespace {

constexpr std::string_view kStdinSource = "<stdin>";

// Without the apostrophe that keeps a spreadsheet from taking it for a formula.
std::string_view Unguarded(std::string_view text) {
  const bool guarded = text.size() > 1 && text[0] == '\'' && text.find_first_of("=+-@", 1) == 1;
  return text.substr(guarded ? 1 : 0);
}

std::string NormalSource(std::string_view source) {
  return std::filesystem::path(source).lexically_normal().string();
}

// As when the answers were made in another working directory.
bool MayBeSameFile(const std::string& a, const std::string& b) {
  return a == kStdinSource || b == kStdinSource || a.ends_with("/" + b) || b.ends_with("/" + a);
}

class KeyedAnswers : public AnswerFile {
 public:
  explicit KeyedAnswers(AnswerRows& rows) : name_(rows.name()), key_(rows.key()) {
    for (AnswerRow row; rows.Next(row);) {
      if (!row.IsBlank()) Add(row);
    }
  }

  Submission Find(const Record& record, int64_t ordinal, Arena& arena) override {
    const int64_t number = key_ == AnswerRow::kId ? NumberOfId(record.id) : record.index;
    if (record.origin->source != source_) SelectSource(record.origin->source);
    // An index with no source can only mean the first input. An id is a name in all of them.
    const bool loosely = record.index == ordinal || key_ == AnswerRow::kId;
    for (const int64_t source : {exact_source_, loosely ? loose_source_ : kNone}) {
      const auto found = entries_.find({source, number});
      if (found == entries_.end()) continue;
      found->second.taken = true;
      return found->second.submission;
    }
    if (key_ == AnswerRow::kId && record.id.empty()) {
      return {.absence = "the answers go by id, and this maze has none"};
    }
    if (exact_source_ != kNone || (loosely && loose_source_ != kNone) || entries_.empty())
      return {};
    if (sources_.size() == 1 && sources_.contains("")) {
      return {.absence = "with several inputs, the answers need a source column"};
    }
    return {.absence = arena.Copy(Cat("no answer has the source ", *source_))};
  }

  Remarks Finish(const Coverage& coverage) override {
    Remarks remarks;
    const auto remark = [&](int64_t line, int64_t count, std::string_view noun, const auto& what) {
      if (count > 0) remarks.text += Cat(name_, ":", line, ": ", CountOf(count, noun), what, "\n");
    };
    remark(first_keyless_line_, keyless_, "row",
           Cat(" with no readable ", AnswerRow::NameOf(key_), ", passed over"));
    if (!coverage.from_start || !coverage.to_end) return remarks;
    int64_t unused = 0;
    int64_t first_line = INT64_MAX;
    for (const auto& [key, entry] : entries_) {
      if (entry.taken) continue;
      ++unused;
      first_line = std::min(first_line, entry.line);
    }
    remark(
        first_line, unused, "answer",
        Cat(" for no maze of the input", key_ == AnswerRow::kId ? "" : "; indices count from 0"));
    return remarks;
  }

 private:
  static constexpr int64_t kNone = -1;

  struct Entry {
    Submission submission;
    int64_t line = 0;
    bool taken = false;
  };
  using Numbering = absl::flat_hash_map<std::string, int64_t>;

  static int64_t Enrol(Numbering& names, std::string_view name) {
    return names.try_emplace(ToAbsl(name), std::ssize(names)).first->second;
  }
  static int64_t NumberIn(const Numbering& names, std::string_view name) {
    const auto found = names.find(ToAbsl(name));
    return found == names.end() ? kNone : found->second;
  }
  int64_t NumberOfId(std::string_view id) const { return NumberIn(ids_, Trimmed(id)); }

  int64_t ReadKey(const AnswerRow& row) {
    constexpr double kLargestIndex = 1e15;
    const std::string_view text = Trimmed(row.fields[key_]);
    if (text.empty()) return kNone;
    if (key_ == AnswerRow::kId) return Enrol(ids_, Unguarded(text));
    const double number = ParseDecimal(text).value_or(kNone);
    const bool whole = number >= 0 && number <= kLargestIndex && number == std::floor(number);
    return whole ? static_cast<int64_t>(number) : kNone;
  }

  void Add(const AnswerRow& row) {
    const int64_t number = ReadKey(row);
    if (number == kNone) {
      if (keyless_++ == 0) first_keyless_line_ = row.line;
      return;
    }
    const std::string& source = row.fields[AnswerRow::kSource];
    if (sources_.empty() || source != written_source_) {
      written_source_ = source;
      written_number_ = Enrol(sources_, NormalSource(Unguarded(Trimmed(source))));
    }
    const Submission given = row.CopyTo(arena_);
    const auto [place, is_new] =
        entries_.try_emplace({written_number_, number}, Entry{given, row.line});
    Submission& kept = place->second.submission;
    if (is_new || (kept.text == given.text && kept.length == given.length)) return;
    kept = {.fault = arena_.Copy(Cat("lines ", place->second.line, " and ", row.line,
                                     " give different answers for this maze"))};
  }

  void SelectSource(const std::string& source) {
    source_ = source;
    const std::string normal = NormalSource(source);
    exact_source_ = NumberIn(sources_, normal);
    loose_source_ = NumberIn(sources_, "");
    if (sources_.size() == 1 && MayBeSameFile(sources_.begin()->first, normal)) loose_source_ = 0;
  }

  std::string name_;
  AnswerRow::Field key_;
  Arena arena_;
  Numbering sources_, ids_;
  absl::flat_hash_map<std::pair<int64_t, int64_t>, Entry> entries_;  // By source and key.
  int64_t keyless_ = 0;
  int64_t first_keyless_line_ = 0;

  std::string written_source_;  // Of the last row.
  int64_t written_number_ = kNone;
  std::optional<std::string> source_;  // Of the last record.
  int64_t exact_source_ = kNone;
  int64_t loose_source_ = kNone;
};

}  // namespace

std::unique_ptr<AnswerFile> ReadKeyedAnswers(AnswerRows& rows) {
  return std::make_unique<KeyedAnswers>(rows);
}

}  // namespace bitmaze
