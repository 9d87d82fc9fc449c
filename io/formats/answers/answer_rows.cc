#include "io/formats/answers/answer_rows.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "io/formats/answers/answer_text.h"
#include "io/formats/json/framing.h"
#include "io/formats/records/cell_text.h"
#include "io/read/bytes/encoding.h"

namespace bitmaze {
namespace {

constexpr std::array<std::string_view, AnswerRow::kParts> kPartNames = {
    "query", "index", "id", "source", "path", "answer", "length"};
constexpr std::array<FieldRole, AnswerRow::kParts> kPartRoles = {
    FieldRole::kQuery, FieldRole::kIndex,  FieldRole::kId,    FieldRole::kOther,
    FieldRole::kPath,  FieldRole::kAnswer, FieldRole::kLength};

std::string_view BareLine(std::string_view line) {
  if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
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

// A list of cells or of moves, or an empty one.
bool HoldsOneAnswer(Window& list) {
  std::vector<std::string_view> strings;
  size_t cells = 0;
  for (Items items(list, 0); items.Next() && items.IsWhole();) {
    const std::string_view item = items.value();
    if (IsQuote(item[0])) {
      strings.push_back(item.substr(1, item.size() - 2));
    } else if (OpeningAt(list, items.start()) == Opening{1, Opening::Core::kNumber} &&
               std::ranges::count(item, ',') == 1) {
      ++cells;
    } else {
      return false;
    }
  }
  return strings.empty() || (cells == 0 && IsOneRoute(strings));
}

// The answers in a list of plain JSON, as objects on a line each.
std::string ListAsLines(std::string_view json) {
  Window list(json);
  if (HoldsOneAnswer(list)) return Cat("{\"answer\":", json, "}");
  std::string lines;
  for (Items items(list, 0); items.Next() && items.IsWhole();) {
    const std::string_view item = items.value();
    lines += item[0] == '{' ? Cat(item, "\n") : Cat("{\"answer\":", item, "}\n");
  }
  return lines;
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

std::string_view AnswerRow::NameOf(Part part) { return kPartNames[part]; }

bool AnswerRow::IsBlank() const {
  return fault.empty() &&
         std::ranges::all_of(parts, [](const auto& part) { return Trimmed(part).empty(); });
}

Submission AnswerRow::CopyTo(Arena& arena) const {
  if (!fault.empty()) return {.fault = arena.Copy(Cat("line ", line, " ", fault))};
  const std::string_view length = arena.Copy(Trimmed(parts[kLength]));
  for (const Part part : {kPath, kAnswer}) {
    if (Trimmed(parts[part]).empty()) continue;
    return {.text = arena.Copy(std::string_view(parts[part])),
            .length = IsMissing(length) ? "" : length};
  }
  return {.text = length, .is_empty_string = has_empty_string && length.empty()};
}

AnswerRows::AnswerRows(std::string name, std::shared_ptr<Bytes> bytes, const Settings& settings)
    : name_(std::move(name)),
      bytes_(std::move(bytes)),
      limits_(settings.limits),
      answer_field_(settings.answer_field),
      has_queries_(!settings.queries.empty()) {
  cursor_.Open(*bytes_, 0, {.release = true});
  UnpackJsonList();
  if (!FindHeadings()) FindJsonKey();
}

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
  if (std::string json; !PythonToJson(text, json)) {
    // One answer keeps its line.
    Window list(json);
    bytes_ =
        BytesInMemory(Cat(HoldsOneAnswer(list) ? text.substr(0, begin) : "", ListAsLines(json)));
    cursor_.Open(*bytes_, 0, {});
  } else if (is_printed) {
    throw BadInput("the list is not valid JSON");
  }
}

// Under --answer-field, no other field is an answer.
std::optional<AnswerRow::Part> AnswerRows::PartOf(std::string_view key, FieldName name) const {
  if (absl::EqualsIgnoreCase(ToAbsl(key), "source") && !name.in_meta) return AnswerRow::kSource;
  if (!PathBelow(answer_field_, key).empty()) return AnswerRow::kAnswer;
  const auto part =
      static_cast<AnswerRow::Part>(std::ranges::find(kPartRoles, name.role) - kPartRoles.begin());
  if (name.role == FieldRole::kOther || part == AnswerRow::kParts) return std::nullopt;
  if (part == AnswerRow::kQuery && !has_queries_) return std::nullopt;
  if (name.in_meta && part != AnswerRow::kId) return std::nullopt;
  const bool is_usual = part == AnswerRow::kPath || part == AnswerRow::kLength;
  if (is_usual && (!answer_field_.empty() || name.fit != FieldName::Fit::kSure))
    return std::nullopt;
  return part;
}

bool AnswerRows::FindHeadings() {
  constexpr int64_t kSample = 1 << 20;
  Window text(cursor_, kSample);
  header_ = FindHeader(text, ",;\t|", paths(),
                       [&](const TableHeader& found) { return AreHeadings(found, text); });
  if (!header_) return false;
  header_->RequireDistinct();
  header_->dialect.width = SIZE_MAX;
  cursor_.Skip(header_->end, text.LineEndsBefore(header_->end));
  return true;
}

// Taking an answer for headings would shift all the others. So headings with no key may only have
// titles above them, and must not be prose, such as "sorry, path".
bool AnswerRows::AreHeadings(const TableHeader& header, Window& text) {
  if (OpensJson(text.Slice(header.start, header.end))) return false;
  std::optional<AnswerRow::Part> key;
  bool has_answer = false;
  size_t known = 0;
  for (const auto& [heading, name] : header.columns) {
    const std::optional<AnswerRow::Part> part = PartOf(heading, name);
    if (part && *part <= AnswerRow::kId) key = std::min(key.value_or(*part), *part);
    has_answer |= part >= AnswerRow::kPath;
    known += part.has_value();
  }
  const bool has_reply = header.Find(FieldRole::kReply).has_value();
  if (!key && !has_answer && !has_reply) return false;

  const size_t columns = header.columns.size();
  const size_t row_end = FindLineEnd(text, header.end);
  const bool is_table = !header.dialect.spaced || known == columns ||
                        (cells_.Read(text, header.end, header.dialect) &&
                         cells_.filled() == columns && !IsAnswer(text.Slice(header.end, row_end)));
  bool is_first = true;
  bool is_below_answer = false;
  for (const absl::string_view line : absl::StrSplit(ToAbsl(text.Slice(0, header.start)), '\n')) {
    is_first &= line.find_first_not_of(" \t\r,;") == line.npos;
    is_below_answer |= OpensJson(FromAbsl(line)) || IsAnswer(FromAbsl(line));
  }
  const auto& [first_heading, first_name] = header.columns[0];
  if (!has_answer && is_first && (columns > 1 || has_reply) &&
      (is_table || (key && PartOf(first_heading, first_name) == key))) {
    throw BadInput(
        answer_field_.empty()
            ? "the table has no column named length, path or answer; --answer-field names another"
            : Cat("the table has no column \"", answer_field_, "\", which --answer-field names"));
  }
  if (!has_answer || (!key && (!is_table || is_below_answer))) return false;
  key_ = key;
  return true;
}

// One object with a key among plain lines is an answer like them; it does not make the file keyed.
void AnswerRows::FindJsonKey() {
  constexpr int kLinesSurveyed = 20;
  int lines = 0;
  int objects = 0;
  std::optional<AnswerRow::Part> key;
  size_t ahead = 0;
  for (int passed = 0; passed < kLinesSurveyed; ++passed) {
    const std::string_view line = cursor_.PeekLine(ahead);
    ahead += line.size();
    if (Trimmed(line).empty()) continue;
    ++lines;
    AnswerRow row;
    ReadLine(BareLine(line), row);
    for (const AnswerRow::Part part : {AnswerRow::kQuery, AnswerRow::kIndex, AnswerRow::kId}) {
      if (row.parts[part].empty()) continue;
      key = std::min(key.value_or(part), part);
      ++objects;
      break;
    }
  }
  if (2 * objects >= lines) key_ = key;
}

bool AnswerRows::Next(AnswerRow& row) {
  return NamingFile(name_, [&] {
    while (!cursor_.AtEnd()) {
      for (std::string& part : row.parts) part.clear();
      row.fault.clear();
      row.labels.clear();
      row.has_empty_string = false;
      row.line = cursor_.line();
      if (header_) {
        if (ReadTableRow(row)) return true;
        continue;
      }
      const std::string_view line = cursor_.PeekLine();
      ReadLine(BareLine(line), row);
      cursor_.Skip(line.size(), 1);
      return true;
    }
    if (answer_field_.empty() || has_named_answer_) return false;
    throw UsageError(NoAnswerFieldCause(name_, answer_field_));
  });
}

void AnswerRows::ReadLine(std::string_view line, AnswerRow& row) {
  const std::string_view object = Trimmed(line);
  if (!object.starts_with('{')) {
    if (answer_field_.empty()) row.parts[AnswerRow::kAnswer] = line;
    return;
  }
  fields_.Start(paths());
  fields_.AddMembers(object);
  const bool has_answer = TakeFields(row);
  if (fields_.parser().FaultIn(object)) {
    row.fault = "is not valid JSON";
  } else if (!has_answer && answer_field_.empty()) {
    row.fault = "has no key named length, path or answer; --answer-field names another";
  }
}

// False for a repeated header, whose order of columns holds from then on.
bool AnswerRows::ReadTableRow(AnswerRow& row) {
  Window text(cursor_, limits_.record_bytes);
  const bool is_sound = cells_.Read(text, 0, header_->dialect) && !text.overflowed();
  if (is_sound) {
    const size_t size = cells_.end() + (text[cells_.end()] == '\n' ? 1 : 0);
    cursor_.Skip(size, text.LineEndsBefore(size));
  } else {
    row.fault = text.overflowed() ? "is too long" : "has a quote that does not close its cell";
    cursor_.Skip(cursor_.PeekLine().size(), 1);
  }
  if (is_sound && header_->IsRepeatedBy(cells_)) {
    header_ = header_->Rearranged(cells_, paths());
    header_->dialect.width = SIZE_MAX;
    return false;
  }
  fields_.Start(paths());
  header_->AddFields(cells_, fields_);
  TakeFields(row);
  // A list of cells that was written without quotes can only be made whole in the last column.
  const std::vector<TableHeader::Column>& columns = header_->columns;
  const std::optional<AnswerRow::Part> last = PartOf(columns.back().heading, columns.back().name);
  for (size_t i = columns.size(); i < cells_.filled(); ++i) {
    if (last == AnswerRow::kPath || last == AnswerRow::kAnswer || (last && columns.size() == 1)) {
      row.parts[*last].append(1, header_->dialect.separator).append(cells_[i]);
    } else {
      row.fault = "has more cells than there are headings";
    }
  }
  ReadDecimalComma(row.parts[AnswerRow::kLength]);
  return true;
}

// Whether one of the fields is an answer, though it may be empty.
bool AnswerRows::TakeFields(AnswerRow& row) {
  const Fields fields = fields_.fields();
  bool has_answer = false;
  for (const Field& field : fields) {
    const std::optional<AnswerRow::Part> part = PartOf(field.key, field.name);
    if (!part && field.name.role <= FieldRole::kMaze && field.text.size() <= kLongestPair) {
      row.labels.emplace_back(field.key, field.text);
    }
    if (!part || (*part != AnswerRow::kSource && &field != BestField(fields, field.name.role)))
      continue;
    if (*part == AnswerRow::kAnswer && field.name.role != FieldRole::kAnswer) continue;
    row.parts[*part] = field.text;
    has_answer |= *part >= AnswerRow::kPath;
    row.has_empty_string |= (*part == AnswerRow::kPath || *part == AnswerRow::kAnswer) &&
                            field.is_string && field.text.empty();
  }
  has_named_answer_ |= has_answer;
  if (answer_field_.empty() && has_answer && HasReply(fields)) {
    throw UsageError(AmbiguousAnswerCause(name_));
  }
  return has_answer;
}

}  // namespace bitmaze
