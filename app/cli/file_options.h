// The options about output files and messages, which only the command has.
#pragma once

#include <string>

#include "io/read/options.h"
#include "io/write/text_rows.h"

namespace bitmaze {

struct FileOptions {
  // They write to this object. `output_help` says what -o takes.
  Options options(std::string output_help);

  std::string output;
  TextRowOptions rows;
  std::string stats;
  bool force = false;
  bool quiet = false;
  bool resume = false;
};

}  // namespace bitmaze
