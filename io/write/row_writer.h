#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "engine/batch.h"
#include "io/write/columns.h"

namespace bitmaze {

// Puts rows into a batch, in one format. Each worker has its own.
class RowWriter {
 public:
  explicit RowWriter(std::span<const Heading> headings)
      : kept_columns_(std::ranges::count(headings, ColumnType::kKept, &Heading::type)) {}
  virtual ~RowWriter() = default;

  size_t kept_columns() const { return kept_columns_; }

  // Begin and End enclose each piece of a batch's output.
  virtual void Begin(Batch& batch) = 0;
  // One field for each column. False if the piece is now full, and the worker should pause.
  virtual bool Write(std::span<const Value> fields) = 0;
  virtual void End() {}

 private:
  size_t kept_columns_;
};

// Gives a writer the chosen columns of a command's rows, and then the kept fields of their records.
template <class Row>
class RowOutput {
 public:
  RowOutput(const Columns<Row>& columns, std::unique_ptr<RowWriter> writer)
      : fields_(columns.size() + writer->kept_columns()), writer_(std::move(writer)) {
    for (const Column<Row>& column : columns) getters_.push_back(column.get);
  }

  void Begin(Batch& batch) { writer_->Begin(batch); }
  bool Write(const Row& row) {
    Value* field = fields_.data();
    for (const auto get : getters_) *field++ = get(row);
    if constexpr (requires { row.record; }) {
      static constexpr KeptValue kAbsent;
      for (size_t i = 0; field != fields_.data() + fields_.size(); ++i) {
        *field++ = row.record.kept == nullptr ? &kAbsent : &(*row.record.kept)[i];
      }
    }
    return writer_->Write(fields_);
  }
  void End() { writer_->End(); }

 private:
  std::vector<Value (*)(const Row&)> getters_;
  std::vector<Value> fields_;
  std::unique_ptr<RowWriter> writer_;
};

}  // namespace bitmaze
