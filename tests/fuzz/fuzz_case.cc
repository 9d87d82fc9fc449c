#include "tests/fuzz/fuzz_case.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <span>

#include "engine/answers/solver.h"
#include "engine/errors.h"
#include "io/read/options.h"

// Past this size `new` is a finding, and `malloc` gives null. A decompressor thus reports that it
// has no memory for the window that a header asks for, and RequireSound catches our own blocks.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" const char* __asan_default_options() {
  return "max_allocation_size_mb=256:allocator_may_return_null=1";
}

namespace bitmaze {
namespace {

constexpr size_t kMostRecords = 64;
constexpr Limits kFuzzLimits = {.cells = 1 << 18, .record_bytes = 1 << 20, .states = 1 << 12};

// Returns the text before `mark`, and leaves the text after it.
std::string_view TakeUpTo(std::string_view& text, std::string_view mark) {
  const std::string_view taken = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(text.size(), taken.size() + mark.size()));
  return taken;
}

Settings SettingsOfLine(std::string_view line) {
  OptionValues values;
  bool is_queries = false;
  while (!line.empty()) {
    std::string_view option = TakeUpTo(line, " --");
    const std::string_view name = TakeUpTo(option, "=");
    is_queries |= name == "queries";
    if (!name.empty() && name != "queries") values.emplace_back(name, option);
  }
  Settings settings;
  ApplyOptions(SettingsOptions(settings), values);
  // No input chooses a path on disk: the file itself is the queries, on a fixed map.
  if (is_queries) settings.format = "queries";
  if (settings.format == "queries") settings.queries_map = BITMAZE_FUZZ_MAP;
  return settings;
}

void RequireSound(const Record& record) {
  Require(record.error != "out of memory", "a limit is checked before memory is taken");
  if (record.refusal != Refusal::kNone) return Require(!record.error.empty(), "a cause is given");
  const Grid& grid = record.grid;
  Require(grid.words != nullptr && grid.rows > 0 && grid.cols > 0, "the grid has cells");
  for (int64_t row = 0; row < grid.rows && grid.cols % 64 != 0; ++row) {
    Require(grid.Row(row)[grid.stride() - 1] >> (grid.cols % 64) == 0, "spare bits are clear");
  }
  for (const auto cells : {record.query.starts, record.query.goals, record.query.levers}) {
    for (const Cell cell : cells) Require(grid.Contains(cell), "the ends lie in the grid");
  }
}

}  // namespace

Document FuzzCase::AsDocument() const {
  return {files[0].name, BytesInMemory(files[0].content),
          [this](const std::string& path) -> std::shared_ptr<Bytes> {
            for (const FuzzFile& file : files) {
              if (file.name == path) return BytesInMemory(file.content);
            }
            return nullptr;
          }};
}

std::optional<FuzzCase> ParseFuzzCase(const uint8_t* data, size_t size) {
  std::string_view text(reinterpret_cast<const char*>(data), size);
  FuzzCase fuzz;
  try {
    if (text.starts_with("#!")) fuzz.settings = SettingsOfLine(TakeUpTo(text, "\n").substr(2));
  } catch (const UsageError&) {
    return std::nullopt;
  }
  Limits& limits = fuzz.settings.limits;
  limits.cells = std::min(limits.cells, kFuzzLimits.cells);
  limits.record_bytes = std::min(limits.record_bytes, kFuzzLimits.record_bytes);
  limits.states = std::min(limits.states, kFuzzLimits.states);

  const std::string_view unnamed = TakeUpTo(text, "==> ");
  if (!unnamed.empty() || text.empty()) fuzz.files.push_back({"input", std::string(unnamed)});
  while (!text.empty()) {
    const std::string_view name = TakeUpTo(text, " <==\n");
    fuzz.files.push_back({std::string(name), std::string(TakeUpTo(text, "==> "))});
  }
  return fuzz;
}

void Require(bool holds, std::string_view what) {
  if (holds) return;
  std::fprintf(stderr, "does not hold: %.*s\n", static_cast<int>(what.size()), what.data());
  std::abort();
}

bool ReadSoundRecords(const Document& document, const Settings& settings, Batch& batch) {
  try {
    ReadRecords(document, settings, batch, kMostRecords);
  } catch (const UsageError&) {
    return false;
  }
  for (const Record& record : batch.records) RequireSound(record);
  return true;
}

void SolveAndVerify(const Settings& settings, Batch& batch) {
  constexpr int64_t kMostCells = 4096;
  std::erase_if(batch.records, [](const Record& record) {
    return record.refusal != Refusal::kNone || record.grid.cells() > kMostCells;
  });
  if (batch.records.empty()) return;
  batch.results.resize(batch.records.size());
  Solver({.wanted = {.path = true, .hash = true}, .verify = true, .limits = settings.limits})
      .Solve(batch.records, batch.results, batch.arena);
  for (const Result& result : batch.results)
    Require(result.status != Status::kInvalid, result.error);
}

void ReadFromGuess(const Document& document, const Settings& settings) {
  constexpr int64_t kLookBack = 256;
  Batch batch;
  try {
    const Opened opened = OpenDocument(document, settings);
    if (!opened.decoder || !opened.bytes->size()) return;
    const int64_t size = *opened.bytes->size();
    const int64_t from = (opened.first_offset + size + 1) / 2;
    if (from >= size) return;
    const int64_t window_offset = std::max<int64_t>(from - kLookBack, 0);
    const std::optional<int64_t> start = opened.decoder->GuessStart(
        opened.bytes->ReadString(window_offset, size - window_offset), window_offset, from);
    if (!start) return;
    Require(*start >= from, "a guess lies ahead");

    Cursor cursor;
    cursor.Open(*opened.bytes, *start, {});
    RecordBuilder builder;
    builder.Open(batch, &*opened.origin);
    const std::unique_ptr<Attachment> scratch = opened.decoder->NewScratch();
    while (batch.records.size() < kMostRecords && !cursor.AtEnd()) {
      const int64_t before = cursor.offset();
      opened.decoder->Next(cursor, builder, scratch.get());
      Require(cursor.offset() > before, "the decoder moves");
    }
    for (const Record& record : batch.records) RequireSound(record);
  } catch (const BadInput&) {
  } catch (const LimitReached&) {
  }
}

}  // namespace bitmaze
