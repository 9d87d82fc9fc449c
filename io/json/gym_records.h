#pragma once

#include <optional>

#include "io/json/record_parser.h"
#include "io/settings.h"

namespace bitmaze {

// The JsonDialect of reasoning-gym's `maze` and `shortest_path` tasks.
std::optional<DatasetRecord> DescribeGymRecord(const JsonFields& record, Settings& settings);

}  // namespace bitmaze
