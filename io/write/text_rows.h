// Rows as lines of text: CSV, TSV and JSON Lines, compressed or not.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/read/options.h"
#include "io/write/compress.h"
#include "io/write/row_writer.h"

namespace bitmaze {

struct TextRowOptions {
  std::string format;  // Empty: by the extension, or else CSV.
  bool raw_text = false;
};

// --output-format. It writes to `options`.
Option OutputFormatOption(TextRowOptions& options);

class TextRows {
 public:
  struct Format;

  // The extension of `path` chooses the format and the compression. Throws UsageError if it names
  // a format that is not written, or another than the options do.
  TextRows(std::vector<Heading> headings, const std::string& path, const TextRowOptions& options);

  // For help and messages: ".csv, .tsv, ...".
  static std::string Extensions();

  // What the file starts with.
  std::string Header() const;
  // It writes to Batch::rows.
  std::unique_ptr<RowWriter> NewWriter() const;

  // These rows, without the header.
  template <class Row>
  std::string Lines(const Columns<Row>& columns, std::span<const Row> rows) const {
    Batch batch;
    RowOutput<Row> output(columns, NewWriter());
    output.Begin(batch);
    for (const Row& row : rows) output.Write(row);
    output.End();
    return std::string(batch.rows.view());
  }

 private:
  std::vector<Heading> headings_;
  const Format* format_ = nullptr;
  Compression compression_ = Compression::kNone;
  bool raw_text_;
};

}  // namespace bitmaze
