#pragma once

#include <memory>
#include <span>
#include <string>

#include "engine/batch.h"
#include "io/write/output_file.h"

namespace bitmaze {

// Further files that `solve` fills beside its rows.
class SideOutput {
 public:
  using Files = std::span<Output* const>;

  // One for each worker.
  class Encoder {
   public:
    virtual ~Encoder() = default;
    // Makes room in `batch.side` for the fields of some records from `first` on, and says where
    // each goes, as the Solver takes that. Empty if the batch must first be written.
    virtual std::span<int32_t* const> Reserve(Batch& batch, size_t first) = 0;
    // Called after those records are solved. It may turn a result into an `invalid` or `limit` one.
    virtual void Complete(Batch& batch, size_t first) = 0;
  };

  virtual ~SideOutput() = default;

  virtual std::unique_ptr<Encoder> NewEncoder() = 0;
  // Called in order, before the batch's records are encoded.
  virtual void Prepare(Batch& /*batch*/) {}
  // Called in order, to write what the encoder made.
  virtual void Write(std::string_view encoded, Files files) = 0;
  // Called at the end of the run, also after an interrupt.
  virtual void Finish(Files files) = 0;

  // What a checkpoint keeps beside the files' sizes, as of the last Write; one line of ASCII.
  virtual std::string SaveState() const = 0;
  virtual void RestoreState(std::string_view state) = 0;
};

}  // namespace bitmaze
