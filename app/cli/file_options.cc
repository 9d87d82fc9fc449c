#include "app/cli/file_options.h"

#include <utility>

namespace bitmaze {

Options FileOptions::options(std::string output_help) {
  const auto with_letter = [](char letter, Option option) {
    option.letter = letter;
    return option;
  };
  return {
      with_letter('o', TextOption("output", "FILE", std::move(output_help), output)),
      OutputFormatOption(rows),
      TextOption("stats", "FILE", "write the summary as JSON, or as CSV if FILE ends in .csv",
                 stats),
      FlagOption("force", "let an output replace a file that holds something else", force),
      with_letter('q', FlagOption("quiet", "print only errors on stderr", quiet)),
      FlagOption("raw-text",
                 "in CSV, leave formulas and control codes in ids and names as they are",
                 rows.raw_text),
      FlagOption("resume", "keep a checkpoint beside -o FILE, and go on from it if there is one",
                 resume),
  };
}

}  // namespace bitmaze
