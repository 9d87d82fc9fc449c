#pragma once

#include <string>

#include "io/write/columns.h"

namespace bitmaze {

// With its line end.
std::string CsvHeader(const RowLayout& layout);

// Writes the rows of `solve` as CSV. Each thread needs its own.
class RowWriter {
 public:
  // Keeps a reference to the layout.
  RowWriter(const RowLayout& layout, bool raw_text) : layout_(layout), raw_text_(raw_text) {}

  // Call it before each batch: another origin may have taken the last one's address.
  void ForgetOrigin() { origin_ = nullptr; }
  void Append(const Record& record, const Result& result, TextBuffer& out);

 private:
  void AppendLongField(const Column& column, const Record& record, const Result& result,
                       TextBuffer& out) const;

  const RowLayout& layout_;
  bool raw_text_;
  const Origin* origin_ = nullptr;
  TextBuffer source_;  // That origin's field.
};

}  // namespace bitmaze
