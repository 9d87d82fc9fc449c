#include "io/formats/answers/answers_beside.h"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <set>
#include <system_error>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "io/formats/tables/csv_row.h"
#include "io/read/bytes/encoding.h"
#include "io/read/file_walk.h"
#include "io/read/messages.h"

namespace bitmaze {
namespace {

std::string AnswerPathFor(const std::string& input, const std::string& extension) {
  std::filesystem::path path = input;
  if (path.extension() == ".gz" || path.extension() == ".zst") path.replace_extension();
  return path.replace_extension().string() + extension;
}

bool ExistsAsFile(const std::string& path) {
  std::error_code error;
  return std::filesystem::is_regular_file(path, error);
}

class AnswersBeside : public AnswerFile {
 public:
  AnswersBeside(std::string extension, const Limits& limits)
      : extension_(std::move(extension)), most_bytes_(limits.record_bytes) {}

  Submission Find(const Record& record, int64_t /*ordinal*/, Arena& arena) override {
    if (record.origin->file != input_) {
      NoteSurplus();
      Open(record.origin->file);
    }
    taken_ = record.index + 1;
    if (!absence_.empty()) return {.absence = arena.Copy(std::string_view(absence_))};
    if (record.index >= std::ssize(answers_)) return {};
    const Submission& answer = answers_[record.index];
    return {.text = arena.Copy(answer.text), .length = arena.Copy(answer.length)};
  }

  Remarks Finish(const Coverage& coverage) override {
    if (coverage.to_end) NoteSurplus();
    return {remarks_, !remarks_.empty()};
  }

 private:
  void Open(const std::string& input) {
    input_ = input;
    const std::string path = AnswerPathFor(input, extension_);
    shown_ = Printable(path);
    answers_.clear();
    absence_ = ExistsAsFile(path) ? "" : Cat("there is no file ", path);
    if (!absence_.empty()) return;
    NamingFile(shown_, [&] {
      const std::shared_ptr<Bytes> bytes = OpenFile(path);
      const int64_t size = bytes->size().value_or(0);
      if (size > most_bytes_) throw LimitReached("it is larger than --max-record-bytes");
      text_ = HeadAsUtf8(bytes->ReadString(0, size));
    });
    answers_ = AnswersInOutput(text_);
  }

  void NoteSurplus() { remarks_ += SurplusRemarks(shown_, std::ssize(answers_) - taken_).text; }

  const std::string extension_;
  const int64_t most_bytes_;
  std::string remarks_;

  // Of the input in hand.
  std::string input_;
  std::string shown_;
  std::string absence_;
  std::string text_;
  std::vector<Submission> answers_;
  int64_t taken_ = 0;
};

}  // namespace

std::vector<Submission> AnswersInOutput(std::string_view text) {
  std::vector<std::string_view> lines;
  for (const absl::string_view line : absl::StrSplit(ToAbsl(text), '\n')) {
    lines.push_back(Trimmed(FromAbsl(line)));
  }
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  size_t next = 0;
  const auto next_is = [&](const char* word) {
    return absl::EqualsIgnoreCase(ToAbsl(lines[next]), word);
  };
  const auto goes_on = [&] { return next < lines.size() && !next_is("yes") && !next_is("no"); };
  std::vector<Submission> answers;
  while (next < lines.size()) {
    const bool is_yes = next_is("yes");
    Submission answer = {.text = lines[next++]};
    if (is_yes && goes_on()) answer.text = lines[next++];
    if (is_yes && goes_on()) answer.length = std::exchange(answer.text, lines[next++]);
    if (answer.text.empty()) answer = {.text = answer.length};  // A path of no moves.
    answers.push_back(answer);
  }
  return answers;
}

std::vector<std::string> AnswerFilesAmong(const std::vector<std::string>& inputs,
                                          const std::string& extension) {
  std::set<std::string> files;
  FileWalk walk(inputs, {});
  while (const std::optional<FileWalk::File> file = walk.Next()) {
    const std::string path =
        file->path.ends_with(extension) ? file->path : AnswerPathFor(file->path, extension);
    if (ExistsAsFile(path)) files.insert(path);
  }
  return {files.begin(), files.end()};
}

std::unique_ptr<AnswerFile> OpenAnswersBeside(std::string extension, const Limits& limits) {
  return std::make_unique<AnswersBeside>(std::move(extension), limits);
}

}  // namespace bitmaze
