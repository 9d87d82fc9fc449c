// Reads a document from memory and solves it, so that a test can state what a user would see.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/read/settings.h"

namespace bitmaze {

// One entry a record in each list.
struct ReadBack {
  // Moves between cells, "-1", "blocked", or "invalid:LINE: cause" and "limit:LINE: cause".
  std::vector<std::string> lengths;
  std::vector<std::string> sizes;  // "5x4", in cells.
  std::vector<std::string> ids;
  std::vector<std::string> answers;  // The stored text, or "painted N" for N painted cells.
  std::vector<std::string> hashes;
  std::string format;
};

// Reads it twice, whole and as it would trickle from a pipe, and expects the same of both.
ReadBack ReadAndSolve(std::string_view content, const Settings& settings = {},
                      const std::string& name = "input");

inline std::vector<std::string> LengthsOf(std::string_view content, const Settings& settings = {}) {
  return ReadAndSolve(content, settings).lengths;
}

}  // namespace bitmaze
