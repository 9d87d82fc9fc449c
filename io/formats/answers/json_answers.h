#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/formats/answers/answer_rows.h"

namespace bitmaze {

// Reads answers that are JSON objects, or dictionaries as Python prints them.
class JsonAnswerReader {
 public:
  JsonAnswerReader();
  ~JsonAnswerReader();

  // Fills a clear row. A broken object gives a fault, and the keys that can still be seen.
  void Read(std::string_view object, AnswerRow& row);
  // The answers in a list, one a line; nothing if the text is not one list. A list of moves or of
  // cells is one answer.
  std::optional<std::string> ListAsLines(std::string_view text);

 private:
  struct Parser;
  std::unique_ptr<Parser> parser_;
};

}  // namespace bitmaze
