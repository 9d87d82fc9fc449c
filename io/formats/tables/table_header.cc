#include "io/formats/tables/table_header.h"

#include <algorithm>
#include <array>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/json/framing.h"

namespace bitmaze {

TableHeader::TableHeader(const CsvRow& headings, CsvDialect row_dialect, const FieldPaths& paths)
    : dialect(row_dialect) {
  dialect.width = headings.size();
  for (size_t column = 0, filled = headings.filled(); column < filled; ++column) {
    const std::string_view heading = Trimmed(headings[column]);
    columns.push_back({std::string(heading), paths.LookUp(heading)});
  }
}

std::optional<size_t> TableHeader::Find(FieldRole role) const {
  const auto found = std::ranges::find(columns, role, [](const auto& c) { return c.name.role; });
  return found == columns.end() ? std::nullopt : std::optional<size_t>(found - columns.begin());
}

// No heading starts with a digit, most of the shorter header is in both, and so is any maze.
bool TableHeader::IsRepeatedBy(const CsvRow& row) const {
  constexpr size_t kCompared = 64;  // Columns, and the bytes of a heading.
  const size_t size = std::min(row.size(), kCompared);
  size_t words = 0;
  for (size_t i = 0; i < size; ++i) {
    if (row[i].size() > kCompared || (!row[i].empty() && IsDigit(row[i][0]))) return false;
    words += !row[i].empty();
  }
  std::array<FieldRole, kCompared> roles;
  for (size_t i = 0; i < size; ++i) roles[i] = LookUpField(Trimmed(row[i])).role;
  size_t headed = 0;
  size_t shared = 0;
  for (const auto& [heading, name] : columns) {
    if (heading.empty()) continue;
    bool is_shared = false;
    for (size_t i = 0; i < size && !is_shared; ++i) {
      is_shared = absl::EqualsIgnoreCase(heading, ToAbsl(Trimmed(row[i]))) ||
                  (name.role != FieldRole::kOther && name.role == roles[i] && columns.size() > 1);
    }
    if (!is_shared && name.role == FieldRole::kMaze) return false;
    ++headed;
    shared += is_shared;
  }
  shared = std::min(shared, words);
  return 2 * shared > std::min(words, headed) && shared >= std::min<size_t>(headed, 2);
}

TableHeader TableHeader::Rearranged(const CsvRow& row, const FieldPaths& paths) const {
  TableHeader other(row, dialect, paths);
  for (const Column& known : columns) {
    if (known.name.role == FieldRole::kOther) continue;
    const auto same = std::ranges::find(other.columns, known.heading, &Column::heading);
    if (same != other.columns.end()) same->name = known.name;
  }
  return other;
}

void TableHeader::AddFields(const CsvRow& row, FieldList& fields) const {
  for (size_t i = 0; i < columns.size(); ++i)
    fields.AddText(columns[i].heading, columns[i].name, row[i]);
}

void TableHeader::KeepFields(const CsvRow& row, RecordBuilder& builder, FieldKeeper& keeper) const {
  keeper.Begin(builder);
  for (size_t i = 0; i < columns.size(); ++i)
    keeper.AddCell(columns[i].heading, columns[i].name.role, row[i]);
  keeper.Finish();
}

void TableHeader::RequireDistinct() const {
  absl::flat_hash_set<std::string> headings;
  for (const auto& [heading, name] : columns) {
    if (name.role != FieldRole::kOther && !headings.insert(absl::AsciiStrToLower(heading)).second) {
      throw BadInput(Cat("two columns are headed ", heading));
    }
  }
}

std::optional<TableHeader> FindHeader(Window& text, std::string_view separators,
                                      const FieldPaths& paths,
                                      absl::FunctionRef<bool(TableHeader&)> accepts) {
  constexpr int kLinesTried = 24;
  CsvRow headings;
  size_t at = 0;
  for (int tried = 0; tried < kLinesTried && text[at] != Window::kEnd; ++tried) {
    const size_t line_end = FindLineEnd(text, at);
    for (const char separator : separators) {
      const std::string_view line = text.Slice(at, line_end);
      // A lone heading is tried once, and a line with no letter is no header.
      if (separator != separators[0] && line.find(separator) == line.npos) continue;
      if (std::ranges::none_of(line, [](char c) { return (c & 0xc0) >= 0x40; })) break;
      const CsvDialect dialect = {separator, line.find(std::string{separator, ' '}) != line.npos};
      if (!headings.Read(text, at, dialect)) continue;
      TableHeader header(headings, dialect, paths);
      header.start = at;
      header.end = text[headings.end()] == '\n' ? headings.end() + 1 : headings.end();
      if (accepts(header)) return header;
    }
    at = line_end + 1;
  }
  return std::nullopt;
}

}  // namespace bitmaze
