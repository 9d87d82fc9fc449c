#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "app/jobs/resume/checkpoint.h"

namespace bitmaze {

// 16 hexadecimal digits.
std::string HashText(std::string_view text);

// A hash of the few kilobytes before `end`, but none before `begin`. Empty if they cannot be read.
std::string HashOfTail(const std::string& path, int64_t begin, int64_t end);

// Adds a file, or each file of a folder but the `outputs`, by its size and its time of change.
// False for an input that gives no such assurance, such as a pipe.
bool AddInput(const std::string& input, const std::vector<std::string>& outputs,
              Fingerprint& fingerprint);

// The files that a scenario names as its maps; none for any other input.
std::vector<std::string> MapsOf(const std::string& input);

// "--wall has changed, input a.txt is new"; empty if the two agree.
std::string Differences(const Fingerprint& before, const Fingerprint& now);

}  // namespace bitmaze
