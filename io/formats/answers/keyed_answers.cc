#include "io/formats/answers/keyed_answers.h"

#include <algorithm>
#include <filesystem>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "engine/grading/grade.h"
#include "io/read/numbers.h"

namespace bitmaze {
namespace {

constexpr std::string_view kStdinSource = "<stdin>";

// Without the apostrophe that keeps a spreadsheet from taking it for a formula.
std::string_view Unguarded(std::string_view text) {
  const bool guarded = text.size() > 1 && text[0] == '\'' && text.find_first_of("=+-@", 1) == 1;
  return text.substr(guarded ? 1 : 0);
}

// pandas writes 7 as 7.0 in a column that has a gap.
std::string NormalId(std::string_view id) {
  id = Trimmed(id);
  const bool is_whole = id.ends_with(".0") && WholeNumberIn(id);
  return std::string(id.substr(0, id.size() - (is_whole ? 2 : 0)));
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
  KeyedAnswers(AnswerRows& rows, bool has_samples)
      : name_(rows.name()), key_(rows.key()), has_samples_(has_samples) {
    for (AnswerRow row; rows.Next(row);) {
      if (!row.IsBlank()) Add(row);
    }
  }

  Submission Find(const Record& record, int64_t ordinal, Arena& arena) override {
    // Ids that count from 0 are the positions of mazes that have none.
    const bool counts = record.id.empty() && NumberIn(ids_, "0") != kNone;
    const int64_t id = NumberOfId(counts ? Cat(ordinal) : record.id);
    const int64_t number = key_ == AnswerRow::kId ? id : record.index;
    if (record.origin->source != source_) SelectSource(record.origin->source);
    // An index with no source can only mean the first input. An id is a name in all of them.
    const bool loosely = record.index == ordinal || key_ == AnswerRow::kId;
    for (const int64_t source : {exact_source_, loosely ? loose_source_ : kNone}) {
      const auto found = entries_.find({source, number});
      if (found == entries_.end()) continue;
      Entry& entry = found->second;
      if (entry.id != kNone && !record.id.empty() && entry.id != id) RefuseKeys(entry.line);
      entry.taken = true;
      return entry.submission;
    }
    if (id != kNone && !record.id.empty()) unanswered_ids_.insert(id);
    if (key_ == AnswerRow::kId && record.id.empty() && !counts) {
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
    int64_t misplaced = INT64_MAX;
    for (const auto& [key, entry] : entries_) {
      if (entry.taken) continue;
      if (key_ != AnswerRow::kId && unanswered_ids_.contains(entry.id))
        misplaced = std::min(misplaced, entry.line);
      ++unused;
      first_line = std::min(first_line, entry.line);
    }
    if (misplaced != INT64_MAX) RefuseKeys(misplaced);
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
    int64_t id = kNone;
    bool taken = false;
    Submission* last_sample = nullptr;  // After the first.
  };
  using Numbering = absl::flat_hash_map<std::string, int64_t>;

  static int64_t Enrol(Numbering& names, std::string_view name) {
    return names.try_emplace(ToAbsl(name), std::ssize(names)).first->second;
  }
  static int64_t NumberIn(const Numbering& names, std::string_view name) {
    const auto found = names.find(ToAbsl(name));
    return found == names.end() ? kNone : found->second;
  }
  int64_t NumberOfId(std::string_view id) const { return NumberIn(ids_, NormalId(id)); }

  [[noreturn]] void RefuseKeys(int64_t line) const {
    throw UsageError(Cat(name_, ":", line, ": this answer's ", AnswerRow::NameOf(key_),
                         " and its id name different mazes; remove the column that is wrong"));
  }

  void Add(const AnswerRow& row) {
    const std::string name = NormalId(Unguarded(Trimmed(row.parts[AnswerRow::kId])));
    const int64_t id = name.empty() ? kNone : Enrol(ids_, name);
    const int64_t number =
        key_ == AnswerRow::kId ? id : WholeNumberIn(row.parts[key_]).value_or(kNone);
    if (number < 0) {
      if (keyless_++ == 0) first_keyless_line_ = row.line;
      return;
    }
    const std::string& source = row.parts[AnswerRow::kSource];
    if (sources_.empty() || source != written_source_) {
      written_source_ = source;
      written_number_ = Enrol(sources_, NormalSource(Unguarded(Trimmed(source))));
    }
    const Submission given = row.CopyTo(arena_);
    const auto [place, is_new] =
        entries_.try_emplace({written_number_, number}, Entry{given, row.line, id});
    Submission& kept = place->second.submission;
    if (has_samples_ && !is_new) {
      Submission*& last = place->second.last_sample;
      Submission* const sample = arena_.New(given);
      (last == nullptr ? kept : *last).next = sample;
      last = sample;
      return;
    }
    if (is_new || (kept.text == given.text && kept.length == given.length)) return;
    kept = {.fault =
                arena_.Copy(Cat("lines ", place->second.line, " and ", row.line,
                                " give different answers for this maze; --samples grades each"))};
  }

  void SelectSource(const std::string& source) {
    source_ = source;
    const std::string normal = NormalSource(source);
    exact_source_ = NumberIn(sources_, normal);
    loose_source_ = NumberIn(sources_, "");
    if (sources_.size() == 1 && MayBeSameFile(sources_.begin()->first, normal)) loose_source_ = 0;
  }

  std::string name_;
  AnswerRow::Part key_;
  bool has_samples_;
  Arena arena_;
  Numbering sources_, ids_;
  absl::flat_hash_map<std::pair<int64_t, int64_t>, Entry> entries_;  // By source and key.
  absl::flat_hash_set<int64_t> unanswered_ids_;  // Of mazes whose index had no answer.
  int64_t keyless_ = 0;
  int64_t first_keyless_line_ = 0;

  std::string written_source_;  // Of the last row.
  int64_t written_number_ = kNone;
  std::optional<std::string> source_;  // Of the last record.
  int64_t exact_source_ = kNone;
  int64_t loose_source_ = kNone;
};

}  // namespace

std::unique_ptr<AnswerFile> ReadKeyedAnswers(AnswerRows& rows, bool has_samples) {
  return std::make_unique<KeyedAnswers>(rows, has_samples);
}

}  // namespace bitmaze
