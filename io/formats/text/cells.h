#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "io/read/alphabet.h"

namespace bitmaze {

// How the lines of one maze are written.
struct RowStyle {
  bool spaces_are_cells = false;
  bool has_row_numbers = false;  // In a first column, as pandas saves them.
};

// Finds whether the spaces of one maze are cells. They are, unless it holds a digit or another open
// symbol; the first row that shows which decides.
class SpaceRule {
 public:
  explicit SpaceRule(const Alphabet& alphabet);

  void Add(std::string_view row);
  bool is_settled() const { return are_cells_.has_value(); }
  bool spaces_are_cells() const { return are_cells_.value_or(true); }

 private:
  const Alphabet& alphabet_;
  std::optional<bool> are_cells_;
  uint32_t spares_ = 0;  // A bit for each of A, B and F that has occurred.
};

// Takes the separators, quotes and padding out of a line, and leaves one character for each cell.
class CellSplitter {
 public:
  explicit CellSplitter(const Alphabet& alphabet) : alphabet_(alphabet) {}

  // False if a field is not one cell; the rest is counted all the same.
  bool Split(std::string_view line, const RowStyle& style);
  // For a line whose maze is not known: in the style that it alone suggests.
  bool SplitAlone(std::string_view line);

  // The cells of the rows that start `text`, as long as each is one byte, one separator, and so on,
  // like `line`, which is the first of them with its end.
  std::string_view SplitEvenRows(std::string_view text, std::string_view line,
                                 const RowStyle& style);

  // Followed by Cursor::kPadding readable bytes.
  std::string_view cells() const { return {cells_.data(), size_}; }
  int64_t width() const;
  // The empty fields, or the spaces, before an unspaced row or a sheet's first cell.
  int64_t indent() const { return indent_; }
  bool is_separated() const { return fields_ > 1; }
  // What is wrong with the first bad field.
  std::string Fault(int64_t row) const;

 private:
  bool IsSymbol(char32_t code) const { return alphabet_.Of(code).named; }
  char SeparatorOf(std::string_view line) const;
  std::string_view Tidy(std::string_view line);
  std::string_view Unquoted(std::string_view field) const;
  bool SplitEvenly(std::string_view line, char separator);
  void SplitFields(std::string_view line, char separator, const RowStyle& style);
  void SplitLoneField(std::string_view field, const RowStyle& style);
  void AddWords(std::string_view text);
  void AddField(std::string_view field);
  bool AddNumber(std::string_view field);
  void Append(std::string_view text);

  const Alphabet& alphabet_;
  std::string tidy_;
  std::string cells_;
  size_t size_ = 0;
  int64_t indent_ = 0;
  int64_t fields_ = 0;
  std::optional<std::string> bad_field_;
  int64_t bad_column_ = 0;
};

// The families that have all these cells; 0 if a maze cannot, or has to name one to have it.
uint8_t FamiliesOf(std::string_view cells, const Alphabet& alphabet, bool only_named);

std::string EmptyCellCause(int64_t row, int64_t col);

}  // namespace bitmaze
