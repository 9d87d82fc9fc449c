#include "app/jobs/resume/checkpoint.h"

#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "app/jobs/resume/fingerprint.h"
#include "app/jobs/resume/stored_statistics.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/read/bytes/bytes.h"
#include "io/write/output_file.h"

namespace bitmaze {
namespace {

constexpr std::string_view kCheckpointTitle = "bitmaze checkpoint ";
constexpr std::string_view kChecksumKey = "checksum\t";

// Calls `line(key, values...)` for each line, in order: the one list that writing and reading
// share.
template <class SomeCheckpoint, class Line>
void ForEachLine(SomeCheckpoint& checkpoint, Line line) {
  auto& position = checkpoint.position;
  line("fingerprint", checkpoint.fingerprint);
  line("position", position.ordinal, position.index, position.offset, position.line, position.path);
  line("shard", checkpoint.first, checkpoint.end);
  line("rows", checkpoint.rows.size, checkpoint.rows.tail_hash);
  line("side", checkpoint.side.size, checkpoint.side.tail_hash, checkpoint.side_state);
  line("formats", checkpoint.formats);
  ForEachStoredGroup(checkpoint.statistics, line, checkpoint.wall_ns);
}

// The lines after those, which are left out while they are empty.
template <class SomeCheckpoint, class Line>
void ForEachOptionalLine(SomeCheckpoint& checkpoint, Line line) {
  line("corrupt", checkpoint.corrupt_streams.noted);
  line("withdrawn", checkpoint.corrupt_streams.withdrawn);
  line("more-sides", checkpoint.more_sides);
  line("groups", checkpoint.statistics.groups);
  line("samples", checkpoint.statistics.samples);
}

struct LineWriter {
  void Put(int64_t number) { absl::StrAppend(&text, "\t", number); }
  void Put(const std::string& word) { absl::StrAppend(&text, "\t", absl::CEscape(word)); }
  void Put(const KeptBytes& kept) {
    Put(kept.size);
    Put(kept.tail_hash);
  }
  template <class Key, class Item>
  void Put(const std::pair<const Key, Item>& fact) {
    Put(fact.first);
    Put(fact.second);
  }
  template <class List>
  void Put(const List& list) {
    for (const auto& item : list) Put(item);
  }

  std::string text;
};

[[noreturn]] void RejectDamaged() { throw BadInput("it is damaged"); }

// A list of unknown length takes the rest of its line.
struct LineReader {
  void Take(std::string& word) {
    if (next == words.size() || !absl::CUnescape(words[next++], &word)) RejectDamaged();
  }
  void Take(int64_t& number) {
    if (next == words.size() || !absl::SimpleAtoi(words[next++], &number) || number < 0) {
      RejectDamaged();
    }
  }
  template <size_t kSize>
  void Take(std::span<int64_t, kSize> numbers) {
    for (int64_t& number : numbers) Take(number);
  }
  template <class Item>
  void Take(std::vector<Item>& list) {
    while (next < words.size()) Take(list.emplace_back());
  }
  template <size_t kSize>
  void Take(std::array<int64_t, kSize>& numbers) {
    Take(std::span(numbers));
  }
  void Take(KeptBytes& kept) {
    Take(kept.size);
    Take(kept.tail_hash);
  }
  template <class Key, class Item>
  void Take(std::map<Key, Item>& facts) {
    for (Key key; next < words.size();) {
      Take(key);
      Take(facts[key]);
    }
  }

  std::vector<absl::string_view> words;
  size_t next = 1;
};

[[noreturn]] void FailCheckpoint(const std::string& path, std::string_view verb) {
  const int code = errno;
  throw FileError(Cat(path, ": cannot ", verb, ": ", std::generic_category().message(code)));
}

}  // namespace

std::string EncodeCheckpoint(const Checkpoint& checkpoint) {
  LineWriter writer = {Cat(kCheckpointTitle, Checkpoint::kVersion, "\n")};
  const auto put_line = [&](const char* key, const auto&... values) {
    writer.text += key;
    (writer.Put(values), ...);
    writer.text += '\n';
  };
  ForEachLine(checkpoint, put_line);
  ForEachOptionalLine(checkpoint, [&](const char* key, const auto& list) {
    if (!list.empty()) put_line(key, list);
  });
  return Cat(writer.text, kChecksumKey, HashText(writer.text), "\n");
}

Checkpoint DecodeCheckpoint(std::string_view text) {
  const std::vector<absl::string_view> lines = absl::StrSplit(ToAbsl(text), '\n');
  int version = 0;
  if (!text.starts_with(kCheckpointTitle) ||
      !absl::SimpleAtoi(lines[0].substr(kCheckpointTitle.size()), &version)) {
    RejectDamaged();
  }
  if (version != Checkpoint::kVersion) {
    throw BadInput(Cat("its format is version ", version, ", and this program reads version ",
                       Checkpoint::kVersion));
  }
  const std::string_view body = text.substr(0, text.rfind('\n', text.size() - 2) + 1);
  if (text.substr(body.size()) != Cat(kChecksumKey, HashText(body), "\n")) RejectDamaged();

  Checkpoint checkpoint;
  size_t next_line = 1;
  const auto take_line = [&](const char* key, auto&... values) {
    if (next_line == lines.size()) RejectDamaged();
    LineReader reader = {absl::StrSplit(lines[next_line++], '\t')};
    if (reader.words[0] != key) RejectDamaged();
    (reader.Take(values), ...);
    if (reader.next != reader.words.size()) RejectDamaged();
  };
  ForEachLine(checkpoint, take_line);
  ForEachOptionalLine(checkpoint, [&](const char* key, auto& list) {
    if (absl::StartsWith(lines[next_line], Cat(key, "\t"))) take_line(key, list);
  });
  return checkpoint;
}

CheckpointFile::CheckpointFile(const std::string& output)
    : path_(output + ".bitmaze-checkpoint"), draft_path_(PartialPathOf(path_)) {}

std::optional<Checkpoint> CheckpointFile::Load() const {
  if (access(path_.c_str(), F_OK) != 0 && errno == ENOENT) return std::nullopt;
  constexpr int64_t kLargest = int64_t{1} << 28;
  try {
    const std::shared_ptr<Bytes> bytes = OpenFile(path_);
    if (bytes->size().value_or(kLargest) >= kLargest) RejectDamaged();
    return DecodeCheckpoint(bytes->ReadString(0, static_cast<size_t>(*bytes->size())));
  } catch (const BadInput& error) {
    throw FileError(Cat(path_, ": ", error.what(), "; delete it to start from the beginning"));
  }
}

void CheckpointFile::Save(const Checkpoint& checkpoint) const {
  OutputFile file(path_);
  file.Write(EncodeCheckpoint(checkpoint));
  file.Sync();
  file.Close();
}

void CheckpointFile::Remove() const {
  unlink(draft_path_.c_str());
  if (access(path_.c_str(), F_OK) == 0 && unlink(path_.c_str()) != 0) {
    FailCheckpoint(path_, "remove");
  }
}

}  // namespace bitmaze
