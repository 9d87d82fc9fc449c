#pragma once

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
  virtual ~RowWriter() = default;

  // Begin and End enclose each piece of a batch's output.
  virtual void Begin(Batch& batch) = 0;
  // One field for each column. False if the piece is now full, and the worker should pause.
  virtual bool Write(std::span<const Value> fields) = 0;
  virtual void End() {}
};

// Gives a writer the chosen columns of a command's rows.
template <class Row>
class RowOutput {
 public:
  RowOutput(const Columns<Row>& columns, std::unique_ptr<RowWriter> writer)
      : fields_(columns.size()), writer_(std::move(writer)) {
    for (const Column<Row>& column : columns) getters_.push_back(column.get);
  }

  void Begin(Batch& batch) { writer_->Begin(batch); }
  bool Write(const Row& row) {
    Value* field = fields_.data();
    for (const auto get : getters_) *field++ = get(row);
    return writer_->Write(fields_);
  }
  void End() { writer_->End(); }

 private:
  std::vector<Value (*)(const Row&)> getters_;
  std::vector<Value> fields_;
  std::unique_ptr<RowWriter> writer_;
};

}  // namespace bitmaze
