#pragma once

#include <optional>

#include "io/formats/json/record_parser.h"
#include "io/read/settings.h"

namespace bitmaze {

// The JsonDialect of reasoning-gym's `maze` and `shortest_path` tasks.
std::optional<DatasetRecord> DescribeGymRecord(const JsonFields& record, Settings& settings);

}  // namespace bitmaze
