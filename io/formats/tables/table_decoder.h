#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "io/formats/records/record_reader.h"
#include "io/formats/tables/table_header.h"
#include "io/read/format.h"

namespace bitmaze {

// Reads one record from each row of a table. It passes over empty rows and repeated headers, and
// follows a header that has other columns.
class TableDecoder : public Decoder {
 public:
  TableDecoder(Settings settings, TableHeader header, Dialect dialect = nullptr);

  std::unique_ptr<Attachment> NewScratch() const final;
  void Next(Cursor& cursor, RecordBuilder& builder, Attachment* scratch) const final;
  std::optional<int64_t> GuessStart(std::string_view window, int64_t window_offset,
                                    int64_t from) const final;

  // The rest of what a format returns, for the header that was found in `text`.
  static Opened Open(std::shared_ptr<const TableDecoder> decoder, const Window& text);

 protected:
  // The row's cells are the reader's fields. The record has been begun, and is finished later.
  virtual void ReadRow(RecordReader& reader, int64_t line, RecordBuilder& builder) const = 0;
  const Settings& settings() const { return settings_; }
  virtual FieldPaths paths() const { return PathsOf(settings_); }

 private:
  struct Scratch;

  std::optional<TableHeader> NextUnder(const TableHeader& header, Cursor& cursor,
                                       RecordBuilder& builder, Scratch& scratch) const;

  const Settings settings_;
  const Alphabet alphabet_;
  const TableHeader header_;
  const Dialect dialect_;
};

}  // namespace bitmaze
