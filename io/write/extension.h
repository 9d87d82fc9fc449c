#pragma once

#include <filesystem>
#include <string>

#include "absl/strings/ascii.h"

namespace bitmaze {

// With its dot, in lower case: ".png". Empty if there is none.
inline std::string ExtensionOf(const std::string& path) {
  return absl::AsciiStrToLower(std::filesystem::path(path).extension().string());
}

}  // namespace bitmaze
