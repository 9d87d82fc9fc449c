// Records as text that a test can compare.
#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "engine/record.h"
#include "io/read/settings.h"

namespace bitmaze {

// The rows in .#SE, joined by '/', with o on a painted answer; or "invalid: CAUSE", "limit: CAUSE".
std::string Drawing(const Record& record);

// A drawing of each record in a file, with stored answers.
std::vector<std::string> Drawings(const std::string& content, Settings settings = {},
                                  const std::string& name = "input");

// Walls at random, S at the top left and E at the bottom right. At least two cells.
std::string RandomDrawing(int64_t rows, int64_t cols, std::mt19937& random);

// The cells of some drawings, as the digits that `digits` gives for . # S E o.
std::vector<double> CellValues(const std::vector<std::string>& drawings,
                               const std::string& digits = "01000");

// Expects that a damaged file gives either all of `sound`, or ends with a refusal after a part of
// it. Returns how many records came before the refusal.
size_t ExpectSoundOrReported(const std::string& content, const std::vector<std::string>& sound);

}  // namespace bitmaze
