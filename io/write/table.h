// Rows kept in memory, column by column.
#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/statistics.h"
#include "io/write/row_writer.h"

namespace bitmaze {

// Every row is one 64-bit value: an integer, the bits of a double, or the number of a word.
struct TableColumn {
  // A count is text that holds decimal digits. Integers become reals when the first real comes.
  // Only a kept field is a truth value, as 0 or 1, or JSON text.
  enum class Kind : uint8_t { kInteger, kReal, kText, kCount, kBoolean, kJson };
  static constexpr int64_t kMissing = INT64_MIN;

  bool HoldsWords() const {
    return kind == Kind::kText || kind == Kind::kCount || kind == Kind::kJson;
  }
  std::string_view Word(int64_t number) const {
    if (number == kMissing) return {};
    const int64_t begin = number == 0 ? 0 : ends[number - 1];
    return std::string_view(text).substr(begin, ends[number] - begin);
  }

  void BecomeReal();
  void AddInteger(int64_t value) { values.push_back(kind == Kind::kReal ? AsReal(value) : value); }
  void AddReal(double value);
  // A word that came a moment ago, such as a status, is not stored again.
  void AddWord(std::string_view word);
  // A kept field is held as text until every row is known. It then gets the one kind that fits
  // its values, and those of `other_kinds`, a set of BitOf.
  void AddKept(const KeptValue& value);
  void SettleKept(uint32_t other_kinds);
  // Moves the rows of `other` to the end of this column.
  void Take(TableColumn& other);

  std::string name;
  std::string field;  // What it keeps; empty in a column of the command's own.
  Kind kind = Kind::kInteger;
  std::vector<int64_t> values;
  std::string text;           // The words, one after another.
  std::vector<int64_t> ends;  // Of each in `text`.

 private:
  std::vector<KeptValue::Kind> kept_kinds_;  // Of each row, until SettleKept.

  static int64_t AsReal(int64_t value) {
    return value == kMissing ? value : std::bit_cast<int64_t>(static_cast<double>(value));
  }
};

struct Table {
  // Without rows.
  explicit Table(std::span<const Heading> headings);

  // It keeps each piece's rows with their batch, until Take moves them to the end of a table.
  static std::unique_ptr<RowWriter> NewWriter(std::span<const Heading> headings);
  void Take(Batch& batch);

  size_t size() const { return columns.empty() ? 0 : columns.front().values.size(); }

  std::vector<TableColumn> columns;
  Statistics statistics;
  std::string errors;   // The lines that the command would write to stderr.
  std::string remarks;  // Those among its lines that are about the run as a whole.
};

}  // namespace bitmaze
