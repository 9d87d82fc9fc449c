#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "io/read/bytes/bytes.h"

namespace bitmaze {

// The documents of a run that failed their checksum. That shows only at a stream's end, when its
// rows have been written. So a run notes such documents, withdraws them, and reads its inputs
// again; a withdrawn document then gives one `invalid` row. Any thread may use this.
class CorruptStreams {
 public:
  using Causes = std::map<std::string, std::string>;  // By the document's name.
  struct State {
    Causes noted;
    Causes withdrawn;
  };

  // The same bytes. A CorruptStream that they throw is noted, and passed on as a plain BadInput, so
  // that the members of an archive are not noted in its place.
  std::shared_ptr<Bytes> Watch(const std::string& name, std::shared_ptr<Bytes> bytes);
  // Throws BadInput for a withdrawn document.
  void RefuseIfWithdrawn(const std::string& name) const;
  // For a document that gave no rows after all.
  void Forget(const std::string& name);
  // Withdraws the noted documents, and returns them.
  Causes WithdrawNoted();

  State state() const;
  void Restore(State state);

 private:
  class WatchedBytes;

  mutable std::mutex mutex_;
  State state_;
};

}  // namespace bitmaze
