#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "engine/pipeline.h"

namespace bitmaze {

// Calls `visit` with each record of the source, in order and one at a time.
void VisitRecords(Source& source, int threads, const std::function<void(const Record&)>& visit);
// The same, until `visit` returns false.
void VisitRecordsWhile(Source& source, int threads,
                       const std::function<bool(const Record&)>& visit);

// The line that Complain would add to a batch.
std::string ComplaintAbout(const Record& record, std::string_view cause);

}  // namespace bitmaze
