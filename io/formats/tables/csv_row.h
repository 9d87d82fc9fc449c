#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "io/formats/json/window.h"

namespace bitmaze {

struct CsvDialect {
  char separator = ',';  // Several spaces count as one.
  bool spaced = false;   // A space follows each separator, and is no part of the next cell.
  // Only this many cells may run over lines, so that stray quotes cannot join a file into one row.
  size_t width = SIZE_MAX;
};

// One row of a table, with RFC 4180 quoting. It keeps its memory from row to row.
class CsvRow {
 public:
  // Reads the row at `at`. False if a quote is never closed, or has text after it; the cells
  // before that one are kept.
  bool Read(Window& text, size_t at, CsvDialect dialect);

  size_t end() const { return end_; }  // At the row's last '\n', or the end of the text.
  size_t size() const { return cells_.size(); }
  // The number of cells up to the last that has more than spaces.
  size_t filled() const;
  // Without its quotes, and empty past the last cell. 128 bytes after it are readable.
  std::string_view operator[](size_t column) const {
    if (column >= cells_.size()) return {};
    return {text_.data() + cells_[column].first, cells_[column].size};
  }

 private:
  struct Span {
    size_t first = 0;
    size_t size = 0;
  };

  bool ReadQuoted(Window& text, size_t& at);

  std::string text_;
  std::vector<Span> cells_;
  size_t end_ = 0;
};

// Without the spaces around it.
std::string_view Trimmed(std::string_view cell);

}  // namespace bitmaze
