#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "io/read/alphabet.h"

namespace bitmaze {

// How the lines of one maze are written.
struct RowStyle {
  bool spaces_are_cells = false;
  bool blanks_are_cells = false;  // An empty field is a space.
  bool has_row_numbers = false;   // In a first column, as pandas saves them.
};

// Takes the separators, quotes and padding out of a line, and leaves one character for each cell.
class CellSplitter {
 public:
  explicit CellSplitter(const Alphabet& alphabet) : alphabet_(alphabet) {}

  // False if a field is not one cell; the rest is counted all the same.
  bool Split(std::string_view line, const RowStyle& style);

  // The cells of the rows that start `text`, as long as each is one byte, one separator, and so on,
  // like `line`, which is the first of them with its end.
  std::string_view SplitEvenRows(std::string_view text, std::string_view line,
                                 const RowStyle& style);

  // Followed by Cursor::kPadding readable bytes.
  std::string_view cells() const { return {cells_.data(), size_}; }
  // The empty fields, or the spaces, before an unspaced row or a sheet's first cell.
  size_t indent() const { return indent_; }
  size_t fields() const { return fields_; }
  size_t bad_fields() const { return bad_fields_; }
  // What is wrong with the first bad field.
  std::string Fault(int64_t row) const;

  // The style of a maze that starts with these lines.
  RowStyle StyleOf(std::span<const std::string_view> rows);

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
  void Append(std::string_view text);
  bool ShowsAnotherOpenSymbol(std::string_view row, bool& has_digits) const;

  const Alphabet& alphabet_;
  std::string tidy_;
  std::string cells_;
  size_t size_ = 0;
  size_t indent_ = 0;
  size_t fields_ = 0;
  size_t bad_fields_ = 0;
  std::string bad_field_;
  size_t bad_column_ = 0;
};

}  // namespace bitmaze
