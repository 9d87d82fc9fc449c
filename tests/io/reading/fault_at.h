#pragma once

#include <gmock/gmock.h>

#include <string>

#include "engine/cat.h"

namespace bitmaze {

// Matches the sketch of a record that is refused at this line.
inline auto FaultAt(int line, const std::string& cause) {
  return testing::AllOf(testing::StartsWith(Cat("!", line, ": ")), testing::HasSubstr(cause));
}

}  // namespace bitmaze
