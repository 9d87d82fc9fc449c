#include "io/write/table.h"

#include <algorithm>
#include <utility>

#include "absl/strings/numbers.h"
#include "engine/cat.h"
#include "io/read/numbers.h"
#include "io/write/escapes.h"

namespace bitmaze {
namespace {

struct RowsOfBatch : Attachment {
  std::vector<TableColumn> columns;
};

class TableWriter : public RowWriter {
 public:
  explicit TableWriter(std::span<const Heading> headings)
      : RowWriter(headings), empty_(Table(headings).columns) {}

  void Begin(Batch& batch) override {
    if (batch.table_rows == nullptr) {
      auto rows = std::make_unique<RowsOfBatch>();
      rows->columns = empty_;
      batch.table_rows = std::move(rows);
    }
    columns_ = static_cast<RowsOfBatch&>(*batch.table_rows).columns;
    bytes_ = 0;
  }

  bool Write(std::span<const Value> fields) override {
    // The rows stay in memory anyway. A pause only lets an endless list be interrupted.
    constexpr size_t kPieceBytes = size_t{16} << 20;
    for (size_t i = 0; i < fields.size(); ++i) Add(fields[i], columns_[i]);
    bytes_ += fields.size_bytes();
    return bytes_ <= kPieceBytes;
  }

 private:
  void Add(const Value& field, TableColumn& column) {
    if (field.is_integer()) return column.AddInteger(field.integer());
    if (field.is_cost()) return column.AddReal(field.cost());
    if (field.is_kept()) return column.AddKept(field.kept());
    if (field.is_null()) return column.AddInteger(TableColumn::kMissing);
    if (column.kind == TableColumn::Kind::kReal)
      return column.AddReal(NumberIn(field.text()).value_or(0));
    if (!field.is_path()) return column.AddWord(field.text());
    path_.Clear();
    AppendPath(field.path(), path_);
    column.AddWord(path_.view());
    bytes_ += path_.size();
  }

  std::vector<TableColumn> empty_;
  std::span<TableColumn> columns_;
  size_t bytes_ = 0;
  TextBuffer path_;
};

}  // namespace

Table::Table(std::span<const Heading> headings) {
  using Kind = TableColumn::Kind;
  for (const auto [name, type] : headings) {
    const bool is_number = type == ColumnType::kInteger || type == ColumnType::kLength;
    TableColumn& column = columns.emplace_back();
    column.name = name;
    column.kind = is_number                    ? Kind::kInteger
                  : type == ColumnType::kReal  ? Kind::kReal
                  : type == ColumnType::kCount ? Kind::kCount
                                               : Kind::kText;
  }
}

std::unique_ptr<RowWriter> Table::NewWriter(std::span<const Heading> headings) {
  return std::make_unique<TableWriter>(headings);
}

void Table::Take(Batch& batch) {
  errors += batch.messages.view();
  std::vector<TableColumn>& rows = static_cast<RowsOfBatch&>(*batch.table_rows).columns;
  for (size_t i = 0; i < columns.size(); ++i) columns[i].Take(rows[i]);
}

void TableColumn::BecomeReal() {
  if (kind == Kind::kReal) return;
  kind = Kind::kReal;
  for (int64_t& value : values) value = AsReal(value);
}

void TableColumn::AddReal(double value) {
  BecomeReal();
  values.push_back(std::bit_cast<int64_t>(value));
}

void TableColumn::AddWord(std::string_view word) {
  constexpr int64_t kRemembered = 6;
  const auto count = static_cast<int64_t>(ends.size());
  for (int64_t number = count - 1; number >= std::max<int64_t>(0, count - kRemembered); --number) {
    if (Word(number) == word) return values.push_back(number);
  }
  text += word;
  ends.push_back(static_cast<int64_t>(text.size()));
  values.push_back(count);
}

void TableColumn::AddKept(const KeptValue& value) {
  kept_kinds_.push_back(value.kind);
  value.is_null() ? values.push_back(kMissing) : AddWord(value.text);
}

void TableColumn::SettleKept(uint32_t other_kinds) {
  using Kept = KeptValue::Kind;
  uint32_t kinds = other_kinds;
  for (const Kept each : kept_kinds_) kinds |= BitOf(each);
  kinds &= ~(BitOf(Kept::kAbsent) | BitOf(Kept::kNull));
  TableColumn settled;
  settled.kind = kinds == BitOf(Kept::kInteger)                           ? Kind::kInteger
                 : kinds == BitOf(Kept::kBoolean)                         ? Kind::kBoolean
                 : (kinds & ~BitOf(Kept::kInteger)) == BitOf(Kept::kReal) ? Kind::kReal
                 : (kinds & BitOf(Kept::kJson)) != 0                      ? Kind::kJson
                                                                          : Kind::kText;
  const std::vector<Kept> row_kinds = std::exchange(kept_kinds_, {});
  if (settled.kind == Kind::kText) return;
  TextBuffer json;
  for (size_t row = 0; row < values.size(); ++row) {
    const KeptValue value = {row_kinds[row], Word(values[row])};
    if (value.is_null()) {
      settled.AddInteger(kMissing);
    } else if (settled.kind == Kind::kJson) {
      json.Clear();
      AppendJsonValue(value, json);
      settled.AddWord(json.view());
    } else if (settled.kind == Kind::kBoolean) {
      settled.AddInteger(value.is_true() ? 1 : 0);
    } else if (int64_t integer = 0; absl::SimpleAtoi(ToAbsl(value.text), &integer)) {
      settled.AddInteger(integer);
    } else if (double real = 0; absl::SimpleAtod(ToAbsl(value.text), &real)) {
      settled.AddReal(real + 0.0);  // The bits of -0.0 are kMissing.
    }
  }
  settled.name = std::move(name);
  settled.field = std::move(field);
  *this = std::move(settled);
}

void TableColumn::Take(TableColumn& other) {
  if (kind == Kind::kReal || other.kind == Kind::kReal) {
    BecomeReal();
    other.BecomeReal();
  }
  if (HoldsWords()) {
    for (int64_t& number : other.values) {
      if (number != kMissing) number += static_cast<int64_t>(ends.size());
    }
    for (const int64_t end : other.ends) ends.push_back(end + static_cast<int64_t>(text.size()));
    text += other.text;
  }
  values.insert(values.end(), other.values.begin(), other.values.end());
  kept_kinds_.insert(kept_kinds_.end(), other.kept_kinds_.begin(), other.kept_kinds_.end());
  other.kept_kinds_.clear();
  other.values.clear();
  other.text.clear();
  other.ends.clear();
}

}  // namespace bitmaze
