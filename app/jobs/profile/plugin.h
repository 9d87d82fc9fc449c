#pragma once

#include <functional>
#include <memory>
#include <string>

#include "engine/search/kernel.h"

namespace bitmaze {

// A user's kernel, from a shared library that is written against bitmaze/plugin.h.
struct Plugin {
  // Loads the file, which runs its code. Throws FileError or UsageError.
  explicit Plugin(const std::string& path);

  std::shared_ptr<void> library;
  Kernel kernel;  // Its name lies in the library.
  std::function<std::unique_ptr<Search>()> make;
};

}  // namespace bitmaze
