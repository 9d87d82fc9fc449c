#pragma once

#include <optional>

#include "io/formats/records/record_reader.h"
#include "io/read/settings.h"

namespace bitmaze {

// The Dialect of reasoning-gym's `maze` and `shortest_path` tasks.
std::optional<DatasetRecord> DescribeGymRecord(FieldList& record, Settings& settings);

}  // namespace bitmaze
