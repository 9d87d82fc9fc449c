#include "io/formats/answers/answer_rows.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "io/formats/answers/answer_text.h"
#include "io/formats/answers/json_answers.h"

namespace bitmaze {
namespace {

constexpr int kLinesSurveyed = 20;
constexpr std::array<std::string_view, AnswerRow::kFields> kAnswerFieldNames = {
    "query", "index", "id", "source", "path", "answer", "length"};

std::string_view WithoutLineEnd(std::string_view line) {
  if (line.ends_with('\n')) line.remove_suffix(1);
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

bool OpensJson(std::string_view line) {
  return Trimmed(line).starts_with('{') || Trimmed(line).starts_with('[');
}

// As a JSON list does that is printed an item a line. A lone "[" may also be an answer cut short.
bool BeginsLikePrintedList(std::string_view text) {
  const size_t end = text.find('\n');
  if (end == text.npos || Trimmed(text.substr(0, end)) != "[") return false;
  const std::string_view rest = Trimmed(text.substr(end));
  const std::string_view second = Trimmed(rest.substr(0, rest.find('\n')));
  return second.ends_with(',') || second == "{" || second == "[" || rest.ends_with("\n]");
}

// "4,41421" as a spreadsheet writes it in some locales. "1,234" may be either, and stays
// unreadable.
void ReadDecimalComma(std::string& number) {
  const size_t comma = number.find(',');
  if (comma != number.npos && number.size() - comma != 4 &&
      number.find_first_not_of("0123456789-", comma + 1) == number.npos &&
      number.find_first_not_of("0123456789- ") == comma) {
    number[comma] = '.';
  }
}

}  // namespace

std::optional<AnswerRow::Field> AnswerRow::FieldNamed(std::string_view name) {
  for (int field = 0; field < kFields; ++field) {
    if (absl::EqualsIgnoreCase(ToAbsl(Trimmed(name)), ToAbsl(kAnswerFieldNames[field]))) {
      return static_cast<Field>(field);
    }
  }
  return std::nullopt;
}

std::string_view AnswerRow::NameOf(Field field) { return kAnswerFieldNames[field]; }

void AnswerRow::Clear() {
  for (std::string& field : fields) field.clear();
  fault.clear();
}

bool AnswerRow::IsBlank() const {
  return fault.empty() &&
         std::ranges::all_of(fields, [](const auto& field) { return Trimmed(field).empty(); });
}

Submission AnswerRow::CopyTo(Arena& arena) const {
  if (!fault.empty()) return {.fault = arena.Copy(Cat("line ", line, " ", fault))};
  const std::string_view length = arena.Copy(Trimmed(fields[kLength]));
  for (const Field field : {kPath, kAnswer}) {
    if (Trimmed(fields[field]).empty()) continue;
    return {.text = arena.Copy(std::string_view(fields[field])), .length = length};
  }
  return {.text = length};
}

AnswerRows::AnswerRows(std::string name, std::shared_ptr<Bytes> bytes, const Settings& settings)
    : name_(std::move(name)),
      bytes_(std::move(bytes)),
      limits_(settings.limits),
      first_key_(settings.queries.empty() ? AnswerRow::kIndex : AnswerRow::kQuery),
      json_(std::make_unique<JsonAnswerReader>()) {
  cursor_.Open(*bytes_, 0, {.release = true});
  UnpackJsonList();
  if (!FindHeadings()) FindJsonKey();
}

AnswerRows::~AnswerRows() = default;

// A list that is the whole text is unpacked. One that ends with its line, before other lines, is an
// answer like them, and those are streamed.
void AnswerRows::UnpackJsonList() {
  constexpr size_t kAhead = 4096;
  const std::string_view head = cursor_.Peek(kAhead);
  if (!Trimmed(head).starts_with('[')) return;
  const size_t begin = head.find('[');
  const std::string_view line = cursor_.PeekLine(begin);
  const size_t end = begin + line.size();
  const bool is_open = std::ranges::count(line, '[') > std::ranges::count(line, ']');
  if (!is_open && !Trimmed(cursor_.Peek(end + kAhead).substr(end)).empty()) return;

  const std::string_view text = cursor_.Peek(static_cast<size_t>(limits_.record_bytes) + 1);
  const bool is_printed = BeginsLikePrintedList(Trimmed(text));
  if (std::ssize(text) > limits_.record_bytes) {
    if (is_open && !is_printed && !Trimmed(Trimmed(text).substr(1)).starts_with('{')) return;
    throw LimitReached("the list is too long to be read whole; write one answer a line");
  }
  if (std::optional<std::string> lines = json_->ListAsLines(text)) {
    bytes_ = BytesInMemory(std::move(*lines));
    cursor_.Open(*bytes_, 0, {});
  } else if (is_printed) {
    throw BadInput("the list is not valid JSON");
  }
}

bool AnswerRows::FindHeadings() {
  size_t ahead = 0;
  LinePlace place;
  for (int passed = 1; passed <= kLinesSurveyed; ++passed) {
    const std::string line(cursor_.PeekLine(ahead));
    ahead += line.size();
    if (line.find_first_not_of(" \t\r\n,;") == line.npos) continue;
    place.next = WithoutLineEnd(cursor_.PeekLine(ahead));
    for (const char separator : {',', ';', '\t', '|'}) {
      if (OpensJson(line) || !TryHeadings(WithoutLineEnd(line), separator, place)) continue;
      cursor_.Skip(ahead, passed);
      return true;
    }
    place.is_first = false;
    place.below_answer = place.below_answer || OpensJson(line) || IsAnswer(line);
  }
  return false;
}

bool AnswerRows::IsRowOfTable(std::string_view line, CsvDialect dialect, size_t columns) {
  Window window(line);
  return cells_.Read(window, 0, dialect) && cells_.filled() == columns && !IsAnswer(line);
}

// Taking an answer for headings would shift all the others. So headings with no key may only have
// titles above them, and must not be prose, such as "sorry, path".
bool AnswerRows::TryHeadings(std::string_view line, char separator, const LinePlace& place) {
  const bool spaced = line.find(std::string{separator, ' '}) != line.npos;
  const CsvDialect dialect = {separator, spaced};
  Window window(line);
  if (!cells_.Read(window, 0, dialect)) return false;
  Columns columns;
  std::optional<AnswerRow::Field> key;
  bool has_answer = false;
  for (size_t i = 0; i < cells_.filled(); ++i) {
    const std::optional<AnswerRow::Field> field = AnswerRow::FieldNamed(cells_[i]);
    columns.push_back(field);
    if (field >= first_key_ && field <= AnswerRow::kId)
      key = std::min(key.value_or(*field), *field);
    has_answer = has_answer || field >= AnswerRow::kPath;
  }
  if (!key && !has_answer) return false;
  const bool is_table = !spaced || std::count(columns.begin(), columns.end(), std::nullopt) == 0 ||
                        IsRowOfTable(place.next, dialect, columns.size());
  if (!has_answer && place.is_first && columns.size() > 1 && (is_table || columns[0] == key)) {
    throw BadInput("the table has no column named length, path or answer");
  }
  if (!has_answer || (!key && (!is_table || place.below_answer))) return false;
  for (const std::optional<AnswerRow::Field>& field : columns) {
    if (field && std::ranges::count(columns, field) > 1) {
      throw BadInput(Cat("the table has two columns named ", AnswerRow::NameOf(*field)));
    }
  }
  columns_ = std::move(columns);
  dialect_ = dialect;
  key_ = key;
  return true;
}

// One object with a key among plain lines is an answer like them; it does not make the file keyed.
void AnswerRows::FindJsonKey() {
  int lines = 0;
  int objects = 0;
  std::optional<AnswerRow::Field> key;
  AnswerRow row;
  size_t ahead = 0;
  for (int passed = 0; passed < kLinesSurveyed; ++passed) {
    const std::string_view line = cursor_.PeekLine(ahead);
    ahead += line.size();
    if (Trimmed(line).empty()) continue;
    ++lines;
    row.Clear();
    ReadLine(line, row);
    for (const AnswerRow::Field field : {AnswerRow::kQuery, AnswerRow::kIndex, AnswerRow::kId}) {
      if (field < first_key_ || row.fields[field].empty()) continue;
      key = std::min(key.value_or(field), field);
      ++objects;
      break;
    }
  }
  if (2 * objects >= lines) key_ = key;
}

bool AnswerRows::Next(AnswerRow& row) {
  return NamingFile(name_, [&] {
    if (cursor_.AtEnd()) return false;
    row.Clear();
    row.line = cursor_.line();
    if (!columns_.empty()) {
      ReadTableRow(row);
      return true;
    }
    const std::string_view line = cursor_.PeekLine();
    ReadLine(WithoutLineEnd(line), row);
    cursor_.Skip(line.size(), 1);
    return true;
  });
}

void AnswerRows::ReadLine(std::string_view line, AnswerRow& row) {
  if (Trimmed(line).starts_with('{')) return json_->Read(Trimmed(line), row);
  row.fields[AnswerRow::kAnswer] = line;
}

void AnswerRows::ReadTableRow(AnswerRow& row) {
  Window window(cursor_, limits_.record_bytes);
  if (!cells_.Read(window, 0, dialect_) || window.overflowed()) {
    const std::string_view line = cursor_.PeekLine();
    row.fault = window.overflowed() ? "is too long" : "has a quote that does not close its cell";
    SalvageKeys(WithoutLineEnd(line), row);
    return cursor_.Skip(line.size(), 1);
  }
  const size_t size = cells_.end() + (window[cells_.end()] == '\n' ? 1 : 0);
  cursor_.Skip(size, window.LineEndsBefore(size));
  for (size_t i = 0; i < columns_.size(); ++i) {
    if (columns_[i]) row.fields[*columns_[i]] = cells_[i];
  }
  // A list of cells that was written without quotes can only be made whole in the last column.
  for (size_t i = columns_.size(); i < cells_.filled(); ++i) {
    if (columns_.back() == AnswerRow::kPath || columns_.back() == AnswerRow::kAnswer ||
        columns_.size() == 1) {
      row.fields[*columns_.back()].append(1, dialect_.separator).append(cells_[i]);
    } else {
      row.fault = "has more cells than there are headings";
    }
  }
  ReadDecimalComma(row.fields[AnswerRow::kLength]);
}

void AnswerRows::SalvageKeys(std::string_view line, AnswerRow& row) const {
  for (const std::optional<AnswerRow::Field>& field : columns_) {
    std::string_view cell = line.substr(0, line.find(dialect_.separator));
    line.remove_prefix(std::min(cell.size() + 1, line.size()));
    if (cell.size() > 1 && cell.front() == '"' && cell.back() == '"') {
      cell = cell.substr(1, cell.size() - 2);
    }
    if (field) row.fields[*field] = cell;
  }
}

}  // namespace bitmaze
