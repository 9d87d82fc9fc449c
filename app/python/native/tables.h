// Tables that bitmaze._tables reads, as JSON Lines for the pipeline.
#pragma once

#include <memory>

#include "io/read/format.h"
#include "nanobind/nanobind.h"

namespace bitmaze {

// It is made and destroyed with the GIL held. Its streams take the GIL for each batch, on whichever
// thread reads them, and must not outlive it.
class PythonTables : public TableReader {
 public:
  // `threads` is the job's option, which may be set later.
  explicit PythonTables(const int64_t& threads) : threads_(threads) {}

  std::shared_ptr<Bytes> RowsOfFile(std::shared_ptr<Bytes> file,
                                    const Settings& settings) const override;
  // `table` is a bitmaze._tables.Table.
  std::shared_ptr<Bytes> RowsOf(nanobind::handle table, const Settings& settings) const;

  // The Arrow type of each column that has been read.
  const nanobind::dict& types() const { return types_; }

 private:
  const int64_t& threads_;
  nanobind::dict types_;
};

}  // namespace bitmaze
