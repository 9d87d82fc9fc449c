#include "engine/batch.h"

namespace bitmaze {

void Batch::Clear() {
  records.clear();
  owners.clear();
  arena.Reset();
  rows.Clear();
  side.Clear();
  messages.Clear();
  statistics = {};
}

}  // namespace bitmaze
